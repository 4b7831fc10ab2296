package record

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// statusField finds the label in a line such as "Date: 2024-01-02 | **Status:** Accepted" or "| ADR status | Accepted |".
// label is 0 if there is none. The value is "" if it is left to the next line.
func statusField(text string) (label vocab.Role, value string) {
	const beside = vocab.Self | vocab.Series | vocab.This | vocab.Filler
	words := vocab.Words(text[:min(len(text), 300)])
	for i, w := range words {
		if !w.Has(vocab.Status | vocab.State) {
			continue
		}
		start, end := i, i+1
		for start > 0 && !words[start].Breaks() && words[start-1].Has(beside) {
			start--
		}
		for end < len(words) && words[end].Gap == " " && words[end].Has(beside) {
			end++
		}
		if start > 0 && !words[start].Breaks() && !strings.Contains(words[start].Gap, "*") && !words[start-1].Has(vocab.Number) {
			continue // as in "Implementation status"
		}
		value, isField := valueAfter(text[words[end-1].End:])
		// Without a colon, the label must be set off, as in "**Status** Accepted", or the value stand alone.
		isSetOff := start == 0 && end < len(words) && words[end].Has(vocab.AnyStatus) &&
			(strings.ContainsAny(words[end].Gap, "*-–—") || strings.HasPrefix(words[end].Gap, "  ") || end+1 == len(words))
		if start == 0 && (isField || value == "") || isSetOff || isField && status.Read(value, status.Value).Standing.Known() {
			return w.Role & (vocab.Status | vocab.State), withoutLaterFields(value)
		}
	}
	return 0, ""
}

// valueAfter passes over what follows a label, and reports whether that has a colon or the like.
func valueAfter(rest string) (value string, isField bool) {
	rest = strings.TrimLeft(rest, "*_`] ")
	value = strings.TrimLeft(rest, ":：=|")
	isField = value != rest
	return strings.TrimLeft(strings.TrimLeft(value, "*_"), " |-–—"), isField
}

// withoutLaterFields cuts a value where another field starts, unless what follows has a status too.
func withoutLaterFields(value string) string {
	for i, c := range value {
		if c != '|' && c != '·' && c != '•' {
			continue
		}
		rest := status.Read(value[i:], status.Entry)
		if !rest.Standing.Stated() || rest.Standing == status.Proposed && strings.Contains(rest.Text, ":") {
			value = value[:i]
		}
		break
	}
	value = strings.TrimRight(value, `| \`)
	if bare := strings.Trim(value, "*_\"'` "); !strings.ContainsAny(bare, "*\"`") {
		return bare
	}
	return value
}

// fieldLines returns the front matter as lines such as "superseded by: 12", with those of a nested mapping too.
func (m metadata) fieldLines() (lines []string) {
	for text := range strings.SplitSeq(m.written, "\n") {
		if key, value, ok := strings.Cut(strings.Replace(text, " = ", ": ", 1), ":"); ok && !strings.HasPrefix(text, "#") {
			lines = append(lines, keyWords(key)+":"+first(strings.Split(value, " #")))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(m.fields)) {
		label, value := keyWords(key), m.fields[key]
		isRead := vocab.Roles(vocab.Words(label)).Has(vocab.Status | vocab.State | vocab.AnyStatus | vocab.Supersedes)
		var nested map[string]json.RawMessage
		if !isRead && value[0] == '{' && json.Unmarshal(value, &nested) == nil {
			maps.DeleteFunc(nested, func(_ string, value json.RawMessage) bool { return value[0] == '{' })
			lines = append(lines, metadata{fields: nested}.fieldLines()...)
		} else if isRead {
			for _, text := range textsOf(value) {
				lines = append(lines, label+": "+text)
			}
		}
	}
	return lines
}

// keyWords parts a key such as superseded_by or supersededBy.
func keyWords(key string) string {
	var out strings.Builder
	for i, c := range key {
		if i > 0 && 'A' <= c && c <= 'Z' && 'a' <= key[i-1] && key[i-1] <= 'z' {
			out.WriteByte(' ')
		}
		if c == '_' {
			c = ' '
		}
		out.WriteRune(c)
	}
	return out.String()
}
