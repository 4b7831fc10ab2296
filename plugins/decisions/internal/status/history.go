package status

import (
	"slices"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// Latest returns the latest of a history's statements. That is told by date where two have one, and else by stage,
// so a list may run either way. It has the successors that any of them names, if it is retired.
func Latest(history []Statement) Statement {
	latest := Statement{Standing: Unstated}
	var successors []Reference
	for _, s := range history {
		successors = append(successors, s.Successors...)
		switch {
		case !latest.Standing.Stated():
			latest = s
		case s.stage == unknown || latest.stage != unknown && predates(s.Text, latest.Text):
		case s.stage > latest.stage || predates(latest.Text, s.Text):
			latest = s
		}
	}
	if latest.Successors = nil; latest.Standing == Retired {
		latest.Successors = successors
	}
	return latest
}

// predates is false unless both lines have a date.
func predates(a, b string) bool {
	at := dateIn(a)
	return !at.IsZero() && at.Before(dateIn(b))
}

var dateLayouts = []string{"2006 1 2", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006"}

// dateIn returns the first date in a line. It does not guess at 01/02/2021.
func dateIn(text string) time.Time {
	for words := newLine(text, Prose).words; len(words) >= 3; words = words[1:] {
		if !isYear(words[0]) && !isYear(words[2]) || words[0].Link != "" {
			continue
		}
		for _, layout := range dateLayouts {
			if date, err := time.Parse(layout, words[0].Text+" "+words[1].Text+" "+words[2].Text); err == nil {
				return date
			}
		}
	}
	return time.Time{}
}

func isYear(w vocab.Word) bool {
	return w.Has(vocab.Number) && len(w.Text) == 4 && (strings.HasPrefix(w.Text, "20") || strings.HasPrefix(w.Text, "19"))
}

func hasYear(words []vocab.Word) bool { return slices.ContainsFunc(words, isYear) }
