package quote

import (
	"slices"
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

const maxPassage = 300 // characters

// Nearest returns the passage, about as long as the quote, that shares the most
// with it, and the index of its turn. The index is -1 if no passage has two
// fifths of the quote. Words weigh by their length, so "the" counts for little.
func Nearest(turns []Turn, quote string) (turn int, passage string) {
	w := windowFor(quote)
	turn, best := -1, 0
	for i, t := range turns {
		score, at := w.slide(t.Text)
		if score*5 >= w.total*2 && (score > best || score == best && turn >= 0 && turns[turn].Interviewer && !t.Interviewer) {
			turn, best, passage = i, score, at.Of(t.Text)
		}
	}
	if characters := []rune(passage); len(characters) > maxPassage {
		passage = string(characters[:maxPassage])
		if space := strings.LastIndexFunc(passage, unicode.IsSpace); space > len(passage)/2 {
			passage = passage[:space]
		}
	}
	return turn, passage
}

// A window counts the words of a quote among as many words of a text.
type window struct {
	terms       map[string]*term
	size, total int // the quote's words, and their weight

	seen []occurrence
}

type term struct{ weight, wanted, held int }

type occurrence struct {
	prose.Span
	*term // nil for a word that is not in the quote
}

func windowFor(quote string) *window {
	w := &window{terms: map[string]*term{}}
	for _, key := range prose.Keys(quote) {
		if w.terms[key] == nil {
			w.terms[key] = &term{weight: min(len(key), 8)}
		}
		w.terms[key].wanted++
		w.size++
		w.total += w.terms[key].weight
	}
	return w
}

// shift moves a word into the window (1) or out of it (-1), and returns the
// change in score.
func (t *term) shift(by int) int {
	if t == nil {
		return 0
	}
	before := min(t.held, t.wanted)
	t.held += by
	return (min(t.held, t.wanted) - before) * t.weight
}

// slide returns the best score of any window over text, and where it lies.
func (w *window) slide(text string) (best int, at prose.Span) {
	w.seen = w.seen[:0]
	score, from := 0, 0
	for word := range prose.Spans(text) {
		w.seen = append(w.seen, occurrence{word, w.terms[prose.Key(word.Of(text))]})
		last := len(w.seen) - 1
		score += w.seen[last].shift(1)
		if last >= w.size {
			score += w.seen[last-w.size].shift(-1)
		}
		if score > best {
			best, from = score, max(0, last-w.size+1)
		}
	}
	tail := max(0, len(w.seen)-w.size)
	for _, o := range w.seen[tail:] {
		o.shift(-1)
	}
	if best == 0 {
		return 0, prose.Span{}
	}
	// The first window to reach a score ends on a match; it reads better to begin on one.
	from = min(tail, from+slices.IndexFunc(w.seen[from:], func(o occurrence) bool { return o.term != nil }))
	return best, prose.Span{Start: w.seen[from].Start, End: w.seen[min(from+w.size, len(w.seen))-1].End}
}
