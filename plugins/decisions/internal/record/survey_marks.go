package record

import (
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

func (s *survey) readFrontMatter(m metadata) {
	const where = "the front matter"
	var statuses, states, remarks []status.Statement
	for _, text := range m.fieldLines() {
		key, written, _ := strings.Cut(text, ":")
		switch label, value := statusField(text); {
		case label.Has(vocab.Status) && value != "":
			statuses = append(statuses, status.Read(value, status.Value))
		case value != "":
			states = append(states, status.Read(value, status.Value))
		case vocab.Opening(written).Has(vocab.Blank|vocab.Placeholder) || !vocab.Opening(key).Has(vocab.AnyStatus|vocab.Supersedes):
			continue
		case vocab.Opening(written).Has(vocab.Yes):
			states = append(states, status.Read(text, status.Banner))
		default:
			remarks = append(remarks, status.Read(text, status.Prose))
		}
		s.supersessions = append(s.supersessions, text)
	}
	s.addFields(where, statuses, states, remarks)
	for _, tag := range m.texts("tags") {
		if words := vocab.Words(tag); len(words) == 1 && words[0].Has(vocab.Retiring) && !words[0].Has(vocab.Loose) {
			s.hints = append(s.hints, status.Sign{Verdict: status.Verdict{Status: tag, Standing: status.Retired}, Where: "a tag"})
		}
	}
}

// readTitle takes a mark such as "[Superseded]", "DRAFT" or "… (deprecated)", or a title that is struck through.
func (s *survey) readTitle(where, title string) {
	if strings.HasPrefix(title, "~~") && strings.HasSuffix(title, "~~") {
		s.add(where, true, status.Statement{Text: title, Standing: status.Retired})
	}
	words := vocab.Words(title)
	for i, w := range words {
		if !w.Has(vocab.AnyStatus) || w.Has(vocab.Loose) || len(words) == 1 {
			continue
		}
		start, end := i, i+1
		if i > 0 && words[i-1].Has(vocab.Partly|vocab.Not) && !w.Breaks() {
			start--
		}
		for end < len(words) && words[end].Has(vocab.By|vocab.Series|vocab.Number|vocab.Partly) && !strings.ContainsAny(words[end].Gap, ")]:") {
			end++
		}
		mark := title[words[start].Start:words[end-1].End]
		isShouted := mark == strings.ToUpper(mark) && title != strings.ToUpper(title) && !w.Unspaced &&
			(i == 0 || end == len(words) || words[i-1].Has(vocab.Number))
		isApart := (start == 0 || words[start].Breaks()) && (end == len(words) || words[end].Breaks()) &&
			!strings.ContainsAny(w.Gap, ",/")
		if said := status.Read(mark, status.Value); isShouted || isApart {
			s.add(where, said.Standing != status.InForce, said)
		}
	}
}
