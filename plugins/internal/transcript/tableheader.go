package transcript

import (
	"slices"
	"strings"
	"unicode"
)

const speechWords wordList = "speechWords"

// findHeader returns the index of the first row below any titles.
func (r *reader) findHeader(rows []row) int {
	usual, _ := commonest(rows, row.filled)
	at := slices.IndexFunc(rows, func(r row) bool { return r.filled() >= min(usual, 2) })
	if at > 0 && len(rows[at-1].cells) > 1 && rows[at-1].cell(0) == "" && r.knownNames(rows[at-1]) > 0 {
		at-- // a header that leaves an index column unnamed
	}
	known := r.knownNames(rows[at])
	for i := at + 1; i < len(rows); i++ {
		// A known name may be a value, such as the kind "quote", so a later row
		// needs some other mark of a header.
		n, filled := r.knownNames(rows[i]), rows[i].filled()
		wider := filled > rows[at].filled() && n >= max(known, 1)
		setApart := i < 5 && (usual == 1 || rows[i].line > rows[i-1].line+1)
		better := known < 2 && n > known && (setApart || n == filled && n > 1)
		if (wider || better) && !hasValues(rows[i], rows[i+1:]) {
			at, known = i, n
		}
	}
	return at
}

// knownNames counts the cells that hold a usual or a requested column name.
func (r *reader) knownNames(header row) (n int) {
	requested := r.Columns.byField()
	for _, cell := range header.cells {
		if cell == "" || len(cell) > 500 || isNumber(cell) {
			continue
		}
		if isColumnName(squash(cell)) || slices.ContainsFunc(requested[:], func(name string) bool { return sameName(name, cell) }) {
			n++
		}
	}
	return n
}

func (r *reader) isHeader(first row, rest []row) bool {
	rest = rest[:min(len(rest), sampleRows)]
	known := r.knownNames(first)
	if known == first.filled() || slices.ContainsFunc(first.cells, func(cell string) bool {
		return !isNumber(cell) && sameName(r.Columns.Text, cell)
	}) {
		return true
	}
	if asksQuestions(first, rest) {
		return true
	}
	isSpeech := func(cell string) bool { return isProse(cell) || speechWords.occursIn(cell) }
	if known > 0 { // beside a known name may stand a survey's question, but no statement
		isSpeech = func(cell string) bool { return strings.HasSuffix(cell, ".") && wordCount(cell) > 3 }
	}
	return known > 1 || !hasValues(first, rest) && !slices.ContainsFunc(first.cells, isSpeech)
}

func isProse(cell string) bool { return endsSentence(cell) || wordCount(cell) > 3 }

func questionsIn(r row) (n int) {
	for _, cell := range r.cells {
		if isQuestion(cell) {
			n++
		}
	}
	return n
}

// asksQuestions tells a survey's header from the first question of an interview, after which more are asked.
func asksQuestions(first row, rest []row) bool {
	below := 0
	for _, r := range rest {
		below += questionsIn(r)
	}
	asked := questionsIn(first)
	return asked > 0 && below*3 < asked*len(rest) && !hasValues(first, rest) &&
		!slices.ContainsFunc(first.cells, func(cell string) bool { return !isQuestion(cell) && isInterviewerRole(cell) }) &&
		(asked > 1 || first.filled() != 2 || isColumnName(squash(first.cell(0))) || answeredColumns.has(squash(first.cell(0))))
}

// hasValues reports whether a row holds what a header would not: a number or a
// time, or a cell that comes again below it.
func hasValues(first row, rest []row) bool {
	rest = slices.DeleteFunc(slices.Clone(rest), func(r row) bool { return slices.Equal(r.cells, first.cells) })
	for i, cell := range first.cells {
		if unicode.IsDigit(firstRune(cell)) && !strings.ContainsFunc(cell, unicode.IsLetter) ||
			cell != "" && slices.ContainsFunc(rest, func(r row) bool { return r.cell(i) == cell }) {
			return true
		}
	}
	return false
}
