package anchor

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// token is a word, a string without its quotes, or one other character.
type token struct {
	text   string
	quote  string // empty unless it is a string
	indent int    // of the line that it starts on
}

func (t token) is(texts ...string) bool { return t.quote == "" && slices.Contains(texts, t.text) }

func (t token) isWord() bool {
	r, _ := utf8.DecodeRuneInString(t.text)
	return t.quote == "" && t.text != "" && isNameRune(r)
}

func isNameRune(r rune) bool { return r == '_' || r == '$' || isWordRune(r) }

type tokens []token

// at returns an empty token beyond either end.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// after returns the place after the bracket that closes the one at i.
func (ts tokens) after(i int) int {
	for depth := 0; i < len(ts); i++ {
		if ts[i].is("(", "[", "{") {
			depth++
		} else if ts[i].is(")", "]", "}") {
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return i
}

// quoting is one form of string.
type quoting struct {
	open, close    string
	multiline, raw bool
}

var double, single = quoting{open: `"`, close: `"`}, quoting{open: `'`, close: `'`}

// syntax is as much of a language as it takes to tell code from comments and strings.
type syntax struct {
	comment string    // to the end of the line; with "//" goes "/* */"
	strings []quoting // the longer openings first
	regexps bool      // between slashes
}

func (s syntax) scan(text string) (ts tokens) {
	indent := indentOf(text)
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if t, rest, ok := s.cutString(text, ts.at(len(ts)-1)); ok {
			t.indent, text = indent, rest
			ts = append(ts, t)
			continue
		}
		switch {
		case r == '\n':
			indent = indentOf(text[1:])
		case r == ' ' || r == '\t':
		case strings.HasPrefix(text, s.comment):
			line, _, _ := strings.Cut(text, "\n")
			size = len(line)
		case s.comment == "//" && strings.HasPrefix(text, "/*"):
			_, rest, _ := strings.Cut(text[2:], "*/")
			size = len(text) - len(rest)
		default:
			size = max(size, len(text)-len(strings.TrimLeftFunc(text, isNameRune)))
			ts = append(ts, token{text: text[:size], indent: indent})
		}
		text = text[size:]
	}
	return ts
}

// cutString takes a string from the start of text. A quote that is not closed, as of a Rust lifetime, starts none.
func (s syntax) cutString(text string, previous token) (_ token, rest string, ok bool) {
	q := quoting{open: "/", close: "/"}
	if i := slices.IndexFunc(s.strings, func(q quoting) bool { return strings.HasPrefix(text, q.open) }); i >= 0 {
		q = s.strings[i]
	} else if !s.regexps || text[0] != '/' || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") ||
		!previous.is("(", ",", "=", ":", "[", "!", "&", "|", "?", ">", "return") {
		return token{}, "", false
	}
	var content strings.Builder
	for i := len(q.open); i < len(text) && (q.multiline || text[i] != '\n'); i++ {
		if strings.HasPrefix(text[i:], q.close) {
			return token{text: content.String(), quote: q.open}, text[i+len(q.close):], true
		}
		if text[i] == '\\' && !q.raw && i+1 < len(text) {
			i++
		}
		content.WriteByte(text[i])
	}
	return token{}, "", false
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
