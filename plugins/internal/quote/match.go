// Package quote finds quotations in a text, and in the source that they claim.
package quote

import (
	"bytes"
	"slices"
	"strings"
)

// A pattern is the keys of a quote, in one piece for each stretch between
// ellipses. It is empty if the quote has no words.
type pattern [][]byte

func patternOf(quote string) (p pattern) {
	if !strings.ContainsFunc(quote, isWordRune) {
		return nil
	}
	end := 0
	for word := range words(quote) {
		if len(p) == 0 || hasEllipsis(quote[end:word.start]) {
			p = append(p, []byte{' '})
		}
		piece := &p[len(p)-1]
		*piece, end = append(appendKey(*piece, word.of(quote)), ' '), word.end
	}
	return p
}

func hasEllipsis(gap string) bool {
	return strings.Contains(gap, "…") || strings.Contains(gap, "...") || strings.Contains(gap, ". . .")
}

func (p pattern) in(keys []byte) bool {
	for n, piece := range p {
		i := bytes.Index(keys, piece)
		if i < 0 || n > 0 && negates(keys[:i]) {
			return false
		}
		keys = keys[i+len(piece)-1:]
	}
	return len(p) > 0
}

var negations = setOf("not no never nor hardly barely cannot without")

// negates reports whether skipped words would turn round what follows them, as in "I did … trust it".
func negates(skipped []byte) bool {
	const reach = 3
	words := strings.Fields(string(skipped))
	return slices.ContainsFunc(words[max(0, len(words)-reach):], func(word string) bool { return negations[word] || strings.HasSuffix(word, "n't") })
}

// Contains reports whether the words of quote stand in text, in order and with
// none between them but where the quote has an ellipsis, which may not hide a
// negation just before the words that follow it. Case, spacing and
// punctuation do not count, except inside a word or a number.
func Contains(text, quote string) bool {
	return patternOf(quote).in(appendKeys([]byte{' '}, text))
}

// A Turn is what one speaker said at one time.
type Turn struct {
	Text        string
	Interviewer bool
	Continues   bool // the turn before it is the same speaker's
}

// Locate returns the index of the first turn that Contains the quote, preferring
// any participant to an interviewer, or -1. A quote that skips no words may run
// on into the same speaker's next turns.
func Locate(turns []Turn, quote string) (turn int, found bool) {
	p := patternOf(quote)
	if len(p) == 0 {
		return -1, false
	}
	whole := []byte(keysOf(quote))
	var keys []byte
	var starts []int // of each turn of a run, in keys
	for _, interviewer := range []bool{false, true} {
		across := -1
		for i, t := range turns {
			if t.Interviewer != interviewer {
				continue
			}
			if i == 0 || !t.Continues {
				keys, starts = append(keys[:0], ' '), starts[:0]
			}
			start := len(keys) - 1
			keys, starts = appendKeys(keys, t.Text), append(starts, start)
			if p.in(keys[start:]) {
				return i, true
			}
			if across >= 0 || len(starts) == 1 || i+1 < len(turns) && turns[i+1].Continues {
				continue
			}
			if at := bytes.Index(keys, whole); at >= 0 {
				next, _ := slices.BinarySearch(starts, at+1)
				across = i - len(starts) + next
			}
		}
		if across >= 0 {
			return across, true
		}
	}
	return -1, false
}
