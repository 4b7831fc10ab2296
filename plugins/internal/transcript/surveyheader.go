package transcript

import (
	"cmp"
	"slices"
	"strings"
)

const (
	answerKinds   wordList = "answerKinds"
	trialStatuses wordList = "trialStatuses"
)

// An answerKind is what a survey tool says of a column.
type answerKind int

const (
	undeclaredAnswer answerKind = iota
	openAnswer
	closedAnswer
)

// surveyTable recognises the exports that have more than one header row.
func (r *reader) surveyTable(rows []row) (t table, at int, ok bool) {
	const maxTitles = 6
	for at := 0; at+1 < len(rows) && at <= maxTitles; at++ {
		t = table{header: rows[at], questions: rows[at+1], rows: rows[at+2:], declared: map[int]answerKind{}}
		switch {
		case t.header.filled() < 2:
			continue
		case len(t.rows) > 0 && isImportIDs(t.rows[0]):
			t.declareImportIDs(t.rows[0])
			t.rows = t.rows[1:]
		case isImportIDs(t.questions): // somebody deleted a row
			t.declareImportIDs(t.questions)
			t.questions = t.header
		case t.questions.cell(0) == "" && slices.ContainsFunc(t.questions.cells, func(cell string) bool { return answerKinds.has(squash(cell)) }) &&
			respondentColumns.has(squash(t.header.cell(0))):
			t.joinSubheadings()
			return t, at, true
		case t.hasCodesAboveQuestions():
			for i, code := range t.header.cells {
				if isQualtricsOwn(code) {
					t.declared[i] = closedAnswer
				}
			}
		default:
			continue
		}
		r.skipTrials(&t)
		return t, at, true
	}
	return table{}, 0, false
}

// isImportIDs recognises the third header row of Qualtrics.
func isImportIDs(r row) bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool {
		return strings.HasPrefix(cell, "{") && strings.HasPrefix(squash(prefix(cell, 20)), "importid")
	})
}

func (t table) declareImportIDs(ids row) {
	for i, cell := range ids.cells {
		switch id := strings.TrimPrefix(squash(cell), "importid"); {
		case !strings.Contains(id, "qid"):
			t.declared[i] = closedAnswer // Qualtrics' own columns
		case strings.HasSuffix(id, "text"):
			t.declared[i] = openAnswer
		case strings.Contains(id, "text"), isNumber(strings.TrimPrefix(id, "qid")):
			t.declared[i] = closedAnswer // an analysis of a text, or a choice
		}
	}
}

// hasCodesAboveQuestions recognises the two header rows of older Qualtrics files: V1 or ResponseId above "Response ID",
// or Q1 above a question where another header comes twice.
func (t table) hasCodesAboveQuestions() bool {
	coded, repeated := false, false
	for i, code := range t.header.cells {
		below := t.questions.cell(i)
		if squash(below) == "responseid" && isQualtricsOwn(code) {
			return true
		}
		coded = coded || stem(code) == "q" && below != code && isQuestion(below)
		repeated = repeated || code != "" && squash(code) == squash(below)
	}
	return coded && repeated
}

func isQualtricsOwn(code string) bool {
	return stem(code) == "v" || squash(code) == "responseid" || strings.HasPrefix(code, "Recipient") || strings.HasPrefix(code, "Location")
}

// joinSubheadings reads SurveyMonkey's rows: a question once above its columns, and below it each column's choice or part.
func (t *table) joinSubheadings() {
	width := max(len(t.header.cells), t.questions.width())
	questions, question := make([]string, width), ""
	for i := range questions {
		question = cmp.Or(t.header.cell(i), question)
		switch part := t.questions.cell(i); {
		case part == "", squash(part) == "response":
			questions[i], t.declared[i] = question, closedAnswer
		case answerKinds.has(squash(part)):
			questions[i], t.declared[i] = question, openAnswer
		default:
			questions[i] = question + " - " + part
		}
	}
	t.header.cells, t.questions.cells = questions, questions
}

// skipTrials leaves out the previews, tests and spam that Qualtrics marks.
func (r *reader) skipTrials(t *table) {
	status := slices.IndexFunc(t.header.cells, func(code string) bool { return code == "Status" })
	var trials []int
	t.rows = slices.DeleteFunc(t.rows, func(row row) bool {
		if !trialStatuses.has(squash(row.cell(status))) {
			return false
		}
		trials = append(trials, row.line)
		return true
	})
	r.noteLines("Skipped %s whose Status is a preview, a test or spam", "row", trials)
}
