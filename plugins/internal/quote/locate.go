package quote

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

// A Turn is what one speaker said at one time.
type Turn struct {
	Text        string
	Interviewer bool
	Continues   bool // the turn before it is the same speaker's
}

// turnBreak, the paragraph separator, stands between turns that do not share a sentence.
const turnBreak = "\u2029"

// Locate finds a quotation in a transcript, as [Source.Find] does in a text, and returns the turn where it
// starts and its [Match.Text]. Any participant comes before an interviewer. A quotation that skips no words may run on
// into the same speaker's next turns. With a [*CutError] the turn is valid too, and with [ErrNotFound] it is -1.
func Locate(turns []Turn, quotation string) (turn int, text string, err error) {
	p := patternOf(quotation)
	turn, err = -1, ErrNotFound
	for _, interviewer := range []bool{false, true} {
		for _, at := range p.candidates(turns, interviewer) {
			m, refusal := p.findIn(turns, at)
			if refusal == nil {
				return at.start, m.Text, nil
			} else if turn < 0 && !errors.Is(refusal, ErrNotFound) {
				turn, err = at.start, refusal
			}
		}
		if turn >= 0 {
			break
		}
	}
	return turn, "", err
}

// candidates returns the turns that have the pattern's words, and then the runs of turns that do.
func (p pattern) candidates(turns []Turn, interviewer bool) []stretch {
	var single, runs []stretch
	var run strings.Builder
	var starts []int // of each turn of the run, in its keys
	whole := joinKeys(slices.Concat(p.pieces...))
	for i, t := range turns {
		if t.Interviewer != interviewer || len(p.pieces) == 0 || len(single) == maxPlacements {
			continue
		}
		keys := keysOf(t.Text)
		if p.in(keys) {
			single = append(single, stretch{i, i + 1})
		}
		starts = append(starts, run.Len())
		run.WriteString(keys[:len(keys)-1])
		if i+1 < len(turns) && turns[i+1].Continues {
			continue
		}
		if at := strings.Index(run.String()+" ", whole); at >= 0 && len(runs) < maxPlacements {
			first, _ := slices.BinarySearch(starts, at+1)
			end, _ := slices.BinarySearch(starts, at+len(whole)-1)
			if offset := i + 1 - len(starts); end > first {
				runs = append(runs, stretch{offset + first - 1, offset + end})
			}
		}
		run.Reset()
		starts = starts[:0]
	}
	return append(single, runs...)
}

// findIn looks in some turns, and judges the cut by their neighbours too: captions break in mid-sentence.
func (p pattern) findIn(turns []Turn, at stretch) (Match, error) {
	var text strings.Builder
	var bytes prose.Span
	for i := max(at.start-1, 0); i <= at.end && i < len(turns); i++ {
		if i < at.start && !turns[at.start].Continues || i == at.end && !turns[i].Continues {
			continue
		}
		if text.Len() > 0 {
			text.WriteString(separator(turns[i-1].Text, turns[i].Text))
		}
		if i == at.start {
			bytes.Start = text.Len()
		}
		if text.WriteString(turns[i].Text); i == at.end-1 {
			bytes.End = text.Len()
		}
	}
	s := NewSource(text.String())
	s.standalone = true
	return s.find(p, stretch{s.WordFrom(bytes.Start), s.WordFrom(bytes.End)})
}

func separator(before, after string) string {
	if unicode.IsLower(prose.FirstRune(after)) && before != strings.ToLower(before) {
		return " "
	}
	return turnBreak
}
