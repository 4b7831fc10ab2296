package record

import (
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// withoutTags turns the HTML in a line into the Markdown that reads the same.
func withoutTags(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "<")
		tag, after, closed := strings.Cut(rest, ">")
		if !closed {
			return strings.TrimSpace(out.String() + text)
		}
		out.WriteString(before)
		switch name, _, _ := strings.Cut(strings.ToLower(strings.Trim(tag, "/")), " "); name {
		case "del", "s", "strike":
			out.WriteString("~~")
		case "b", "strong":
			out.WriteString("**")
		case "td", "th", "dd":
			if tag[0] != '/' {
				out.WriteString("| ")
			}
		case "br":
			out.WriteString(" · ")
		case "img":
			_, source, _ := strings.Cut(tag, `src="`)
			out.WriteString("![](" + first(strings.Split(source, `"`)) + ")")
		default:
			if strings.ContainsAny(name, ".:") { // an address
				out.WriteString("<" + tag + ">")
			}
		}
		text = after
	}
}

// badgeIn returns the status in the address of an image such as https://img.shields.io/badge/status-accepted-green.
// Unless the line is known to be a status, the badge or its text must say that it is one.
func badgeIn(text string, isStatus bool) string {
	before, address, ok := strings.Cut(text, "/badge/")
	if !ok {
		return ""
	}
	rest := ""
	if end := strings.IndexAny(address, ") ?["); end >= 0 {
		address, rest = address[:end], address[end:]
	}
	address = strings.ReplaceAll(address, "%20", " ")
	words := vocab.Words(address)
	i := slices.IndexFunc(words, func(w vocab.Word) bool { return w.Has(vocab.AnyStatus) && !w.Has(vocab.Series) })
	if i < 0 || !isStatus && !vocab.Roles(words[:i]).Has(vocab.Status|vocab.State|vocab.Series) && !vocab.Opening(before).Has(vocab.Status) {
		return badgeIn(rest, isStatus)
	}
	if i > 0 && words[i-1].Has(vocab.Not|vocab.Partly) {
		return address[words[i-1].Start:words[i].End]
	}
	return address[words[i].Start:words[i].End]
}
