package transcript

import (
	"slices"
	"strings"
	"time"
)

// Some captions show the same words in several cues. Each way of doing so is recognised by the pattern of the
// whole file or by its markup, never by a repeat alone, since people do repeat themselves.

// flash is too short to say anything in. Between rolling captions, a cue of this length holds the last line still.
const flash = 50 * time.Millisecond

// withoutRepeats leaves each word in the cue that first shows it.
func (r *reader) withoutRepeats(cues []cue) []cue {
	shown := make([][]string, len(cues))
	for i, c := range cues {
		for _, text := range c.lines {
			shown[i] = append(shown[i], plainText(text))
		}
	}
	rolls, grows, pairs := 0, 0, 0
	for i := 1; i < len(cues); i++ {
		if cues[i].end-cues[i].start <= flash {
			continue
		}
		if n := rolledOver(shown[i-1], shown[i]); n > 0 && n < len(shown[i]) {
			rolls++
		} else if extends(shown[i-1], shown[i]) {
			grows++
		}
		pairs++
	}
	switch usual := (rolls+grows)*2 >= pairs; {
	case usual && rolls > 0, usual && grows > 1:
		r.notef("The captions roll, showing words more than once. Each was read once.")
		return unrolled(cues, shown, grows > rolls/4)
	default:
		return r.withoutHighlights(cues, shown)
	}
}

// rolledOver returns how many of the last lines of one cue begin the next.
func rolledOver(before, now []string) int {
	const maxLines = 4 // on a screen
	for n := min(len(before), len(now), maxLines); n > 0; n-- {
		if slices.Equal(before[len(before)-n:], now[:n]) {
			return n
		}
	}
	return 0
}

// extends reports whether a cue is the one before with more words, as live captions are.
func extends(before, now []string) bool {
	return len(before) > 0 && strings.HasPrefix(strings.Join(now, " "), strings.Join(before, " ")+" ")
}

func unrolled(cues []cue, shown [][]string, growing bool) []cue {
	kept := []cue{cues[0]}
	old := 0 // how many lines of the last cue that was kept were dropped
	for i := 1; i < len(cues); i++ {
		c, last := cues[i], &kept[len(kept)-1]
		n := rolledOver(shown[i-1], shown[i])
		if n == len(c.lines) && n > 0 && c.end-c.start > flash && (n > 1 || c.belowBlank) {
			n-- // the bottom line is always new
		}
		switch {
		case n == len(c.lines):
			last.end = c.end
		case n == 0 && growing && extends(shown[i-1], shown[i]) && old < len(c.lines):
			last.lines, last.end = c.lines[old:], c.end
		default:
			c.lines, c.rolled, old = c.lines[n:], n > 0, n
			kept = append(kept, c)
		}
	}
	return kept
}

// withoutHighlights makes one cue of those that show the same text while a highlight moves along it.
// Where the highlight starts again, so did the speaker.
func (r *reader) withoutHighlights(cues []cue, shown [][]string) []cue {
	kept := make([]cue, 0, len(cues))
	reached, above := 0, 0 // where the highlight has got to, and where it was in the cue before
	for i, c := range cues {
		at := highlightEnd(c.lines)
		if i > 0 && (at > reached || at == 0 && above > 0) && slices.Equal(shown[i-1], shown[i]) && c.start-cues[i-1].end < pause {
			kept[len(kept)-1].end, reached = c.end, max(reached, at)
		} else {
			kept, reached = append(kept, c), at
		}
		above = at
	}
	if len(kept) < len(cues) {
		r.notef("The captions highlight one word after another. Each was read once.")
	}
	return kept
}

// highlightEnd returns the length of a cue's text up to the end of its last highlight, or 0.
func highlightEnd(lines []string) (end int) {
	text := strings.Join(lines, " ")
	for _, tag := range []string{"</u>", "</b>", "</i>", "</c>", "</font>", "</span>"} {
		if i := strings.LastIndex(text, tag); i > 0 {
			end = max(end, len(plainText(text[:i])))
		}
	}
	return end
}

// plainText is a caption's line without markup, but with its voices.
func plainText(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	var parts []string
	for _, p := range phrasesOf(text) {
		parts = append(parts, p.voice, p.text)
	}
	return oneLine(strings.Join(parts, " "))
}
