package store

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// How many words in a row make a copy: in a record that refers to the
// original, and in any other. A text of fewer words counts when it is whole,
// if it has at least half as many.
const (
	shortRun = 4
	longRun  = 7
)

const mark = "[withdrawn]"

// markFor is never longer than what it replaces, so a record keeps to its type's lengths.
func markFor(words string) string {
	if utf8.RuneCountInString(words) < len(mark) {
		return "…"
	}
	return mark
}

// scrubber removes copies of some texts from others, whatever their case and punctuation.
type scrubber struct {
	run    int
	runs   map[string]bool
	widths []int
	whole  []string // each text's words, for short quotations
}

func newScrubber(run int) *scrubber { return &scrubber{run: run, runs: map[string]bool{}} }

func (s *scrubber) add(texts ...string) {
	for _, t := range texts {
		if t == mark {
			continue
		}
		words, _ := wordsOf(t)
		if s.run == shortRun {
			s.whole = append(s.whole, joined(words))
		}
		width := min(len(words), s.run)
		if 2*width < s.run {
			continue
		}
		if !slices.Contains(s.widths, width) {
			s.widths = append(s.widths, width)
		}
		for i := range len(words) - width + 1 {
			s.runs[joined(words[i:i+width])] = true
		}
	}
}

var quotation = regexp.MustCompile(`["“„«「‘'][^"“”„«»「」‘’']{1,80}["”“»」’']`)

func (s *scrubber) scrub(t string) string {
	if len(s.runs)+len(s.whole) == 0 {
		return t
	}
	words, spans := wordsOf(t)
	copied := make([]bool, len(words))
	for _, width := range s.widths {
		for i := range max(0, len(words)-width+1) {
			if s.runs[joined(words[i:i+width])] {
				copy(copied[i:], slices.Repeat([]bool{true}, width))
			}
		}
	}
	var out strings.Builder
	kept := 0
	for first := 0; first < len(words); first++ {
		if last := first; copied[first] {
			for last+1 < len(words) && copied[last+1] {
				last++
			}
			out.WriteString(t[kept:spans[first][0]] + markFor(t[spans[first][0]:spans[last][1]]))
			kept, first = spans[last][1], last
		}
	}
	return quotation.ReplaceAllStringFunc(out.String()+t[kept:], func(quoted string) string {
		words, _ := wordsOf(quoted)
		if len(words) > 0 && slices.ContainsFunc(s.whole, func(whole string) bool { return strings.Contains(whole, joined(words)) }) {
			return markFor(quoted)
		}
		return quoted
	})
}

func joined(words []string) string { return " " + strings.Join(words, " ") + " " }

func wordsOf(t string) (words []string, spans [][2]int) {
	for at, word := range text.Units(t) {
		words, spans = append(words, text.Fold(word)), append(spans, [2]int{at, at + len(word)})
	}
	return words, spans
}
