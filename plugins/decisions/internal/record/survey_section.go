package record

import (
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// readSection takes the lines under a heading such as "Status" or "Status: Accepted".
func (s *survey) readSection(heading string, lines []line) {
	if _, value := statusField(heading); value != "" {
		lines = slices.Insert(lines, 0, line{text: value})
	}
	// A long sentence in which no status is found may be about something else that has one, such as an API.
	history := s.statements(lines)
	latest := status.Latest(history)
	s.add("the status section", latest.Understood() || strings.Count(latest.Text, " ") < 10, history...)
}

// statements reads lines of which the first is a status, and the rest may be.
func (s *survey) statements(lines []line) (history []status.Statement) {
	place := status.Value
	lines = chosenAmong(withColumnsAsFields(lines))
	for i, l := range lines {
		s.supersessions = append(s.supersessions, l.text)
		label, value := statusField(l.text)
		if badge := badgeIn(l.text, true); badge != "" {
			label, value = vocab.Status, badge
		}
		switch {
		case label != 0 && value != "":
			history = append(history, status.Read(value, status.Value))
		case label != 0 || vocab.All(vocab.Words(l.text), vocab.Number|vocab.Month|vocab.Filler) && i+1 < len(lines):
			continue // a date, or a label whose value follows
		default:
			history = append(history, status.Read(l.text, place))
		}
		// "Superseded" may stand alone, with its link on the next line.
		if last := &history[len(history)-1]; last.Successors == nil && i+1 < len(lines) && vocab.Opening(l.text).Has(vocab.Replaced) {
			last.Successors = status.Read(l.text+" "+lines[i+1].text, status.Value).Successors
		}
		place = status.Entry
	}
	return history
}

// chosenAmong returns, of a template's list of statuses, those that are ticked, or the one that is bold.
func chosenAmong(lines []line) []line {
	kept := slices.DeleteFunc(slices.Clone(lines), func(l line) bool {
		isStruck := strings.HasPrefix(l.text, "~~") && strings.HasSuffix(l.text, "~~") && strings.Count(l.text, "~~") == 2
		return isStruck || strings.HasPrefix(l.text, "[ ]") && !strings.Contains(strings.ToLower(l.text), "[x]") ||
			strings.HasPrefix(l.text, "☐") || strings.HasPrefix(l.text, "⬜")
	})
	if len(kept) == 0 {
		return lines
	}
	var bold []line
	for i, l := range kept {
		if ticked, ok := cutFolded(l.text, "[x] "); ok {
			kept[i].text = ticked
		}
		if strings.HasPrefix(l.text, "**") {
			bold = append(bold, l)
		} else if !l.listed || !vocab.All(vocab.Words(l.text), vocab.AnyStatus|vocab.By|vocab.Series|vocab.Placeholder) {
			bold = append(bold, l, l) // it is no list of choices
		}
	}
	if len(bold) == 1 && bold[0].listed {
		return bold
	}
	return kept
}

func (s *survey) readHistory(where string, lines []line) {
	var history []status.Statement
	for _, l := range withColumnsAsFields(lines) {
		s.supersessions = append(s.supersessions, l.text)
		if label, value := statusField(l.text); label != 0 && value != "" {
			history = append(history, status.Read(value, status.Value))
		} else {
			history = append(history, status.Read(l.text, status.Entry))
		}
	}
	s.add(where, false, history...)
}
