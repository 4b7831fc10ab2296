package quote

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

// A pattern is a quotation, in one piece for each stretch between ellipses. It has none if there are no words.
type pattern struct {
	pieces [][]prose.Word
	// opened and closed say that it has punctuation before its first word and after its last.
	opened, closed bool
}

func patternOf(quotation string) (p pattern) {
	if !strings.ContainsFunc(quotation, prose.IsWordRune) {
		return p
	}
	t, start := prose.Split(withoutEditing(quotation)), 0
	for i := 1; i <= len(t.Words); i++ {
		if i == len(t.Words) || prose.HasEllipsis(t.Gap(i)) {
			p.pieces, start = append(p.pieces, t.Words[start:i]), i
		}
	}
	p.opened, p.closed = strings.TrimSpace(t.Gap(0)) != "", strings.TrimSpace(t.Gap(len(t.Words))) != ""
	return p
}

// withoutEditing drops the brackets that change no word: those of "[T]he", and "[sic]".
func withoutEditing(quotation string) string {
	parts := strings.Split(strings.ReplaceAll(quotation, "[sic]", ""), "[")
	for i, part := range parts[1:] {
		letter, rest, _ := strings.Cut(part, "]")
		if parts[i+1] = "[" + part; utf8.RuneCountInString(letter) == 1 && unicode.IsLower(prose.FirstRune(rest)) {
			parts[i+1] = letter + rest
		}
	}
	return strings.Join(parts, "")
}

// keysOf returns " like this ", so that a search by substring keeps to the boundaries of words.
func keysOf(text string) string {
	keys := append(make([]byte, 0, len(text)+2), ' ')
	for word := range prose.Spans(text) {
		keys = append(append(keys, prose.Key(word.Of(text))...), ' ')
	}
	return string(keys)
}

func joinKeys(words []prose.Word) string {
	keys := []byte{' '}
	for _, word := range words {
		keys = append(append(keys, word.Key...), ' ')
	}
	return string(keys)
}

func (p pattern) in(keys string) bool {
	for _, piece := range p.pieces {
		wanted := joinKeys(piece)
		i := strings.Index(keys, wanted)
		if i < 0 {
			return false
		}
		keys = keys[i+len(wanted)-1:]
	}
	return len(p.pieces) > 0
}
