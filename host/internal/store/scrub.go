package store

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const mark = "[withdrawn]"

// markFor is never longer than what it replaces, so a record keeps to its type's lengths.
func markFor(words string) string {
	if utf8.RuneCountInString(words) < len(mark) {
		return "…"
	}
	return mark
}

// A scrubber removes copies of erased words from one part of a record, such as an item of a list.
//
// Words that overlap are not always a copy. They stay if a record that stands has them too, and otherwise
// it takes the more of them the less the part has to do with the erased record.
type scrubber struct {
	erased   *wording // all that is erased in the scope
	names    *wording // that go with it
	standing func() *wording

	cited, support *wording // what the part refers to: erased, and standing
	related        *wording // the erased texts that the whole record leads to
	older          bool     // the record was there before any that is erased
}

func (s scrubber) scrub(t string) string {
	var out strings.Builder
	done := 0
	for start, end := range quotations(t) {
		if s.support.hasAll(piecesOf(t[start:end])) {
			out.WriteString(s.scrubQuotations(s.scrubRuns(t[done:start])) + t[start:end])
			done = end
		}
	}
	return out.String() + s.scrubQuotations(s.scrubRuns(t[done:]))
}

// scrubQuotations removes those that were too short for scrubRuns, and the marks around those that were not.
func (s scrubber) scrubQuotations(t string) string {
	var out strings.Builder
	done := 0
	for start, end := range quotations(t) {
		if s.isQuoted(t[start:end]) {
			out.WriteString(t[done:start] + markFor(t[start:end]))
			done = end
		}
	}
	return out.String() + t[done:]
}

func (s scrubber) isQuoted(quotation string) bool {
	pieces := piecesOf(quotation)
	words, telling := slices.Concat(pieces...).weigh()
	switch {
	case len(pieces) == 0:
		return strings.Contains(quotation, mark)
	case s.cited.hasAll(pieces):
		return true
	case !s.erased.hasAll(pieces):
		return false
	}
	isTelling := words >= 3 && telling >= 2 || words >= 6 || s.related.hasAll(pieces) && (words >= 3 || telling > 0)
	return isTelling && !s.standing().hasAll(pieces)
}

func (s scrubber) scrubRuns(t string) string {
	p := passageOf(t)
	copied := make([]bool, len(p))
	for from, to := range s.erased.runs(p) {
		if run := p[from:to]; s.isCopy(t, run) && !s.standing().has(run) {
			copy(copied[from:], slices.Repeat([]bool{true}, to-from))
		}
	}
	for from, to := range s.namesIn(t, p) {
		copy(copied[from:], slices.Repeat([]bool{true}, to-from))
	}
	if !slices.Contains(copied, true) {
		return t
	}
	for from, to := range s.support.runs(p) {
		if words, telling := p[from:to].weigh(); words >= 4 && telling >= 2 {
			clear(copied[from:to])
		}
	}
	var out strings.Builder
	done := 0
	for first := 0; first < len(p); first++ {
		if last := first; copied[first] {
			for last+1 < len(p) && copied[last+1] {
				last++
			}
			out.WriteString(t[done:p[first].start] + markFor(t[p[first].start:p[last].end]))
			done, first = p[last].end, last
		}
	}
	return out.String() + t[done:]
}

// namesIn yields the bounds of each of the names in a passage of t, unless it starts with a small letter.
func (s scrubber) namesIn(t string, p passage) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, w := range p {
			if first, _ := utf8.DecodeRuneInString(t[w.start:]); unicode.IsLower(first) {
				continue
			}
			for to := from + 1; to <= min(len(p), from+maxRun) && s.names.has(p[from:to]); to++ {
				if s.names.hasWhole(p[from:to]) && !yield(from, to) {
					return
				}
			}
		}
	}
}

// isCopy reports whether a run of erased words in t, without quotation marks, is more than chance.
func (s scrubber) isCopy(t string, run passage) bool {
	if len(run) < 2 {
		return false
	}
	words, telling := run.weigh()
	before := strings.TrimRight(t[:run[0].start], " ")
	next, _ := utf8.DecodeRuneInString(t[run[len(run)-1].end:])
	standsAlone := (before == "" || strings.ContainsAny(before[len(before)-1:], ":>\n")) && next != ' '
	switch {
	case s.cited.has(run):
		return words >= 4 && (telling >= 3 || standsAlone) || words >= 6 && telling >= 1 || words >= 8 ||
			s.cited.hasWhole(run) && (words >= 4 || standsAlone || telling >= 2)
	case words >= 5 && telling >= 1 && s.erased.hasWhole(run), words >= 6 && telling >= 3 && s.related.has(run):
		return true
	case s.older && isQuestion(t[run[0].start:]): // an answer repeats its question
		return false
	}
	return words >= 5 && telling >= 5 || words >= 7 && telling >= 2 || words >= 10
}

// isQuestion reports whether the sentence that t starts in is one.
func isQuestion(t string) bool {
	const maxSentence = 500
	t = t[:min(len(t), maxSentence)]
	end := strings.IndexAny(t, ".!?\n。？")
	return end >= 0 && (t[end] == '?' || strings.HasPrefix(t[end:], "？"))
}
