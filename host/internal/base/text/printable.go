package text

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// steers reports whether a character can steer a terminal, reorder what it shows, or end a line for some readers
// alone. Line feeds and tabs are harmless, and so are the joiners that emoji and Persian need.
func steers(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\n' && r != '\t' || r == '\x7F'
	}
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Printable returns s as valid UTF-8, without the characters that could steer a terminal.
// Those that end a line become spaces, so that they join no words.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case !steers(r):
			return r
		case r == '\u0085', r == '\u2028', r == '\u2029':
			return ' '
		}
		return -1
	}, s)
}

// PrintableJSON returns JSON with the same value, in which Printable has nothing to change.
func PrintableJSON(data []byte) []byte {
	escaped := make([]byte, 0, len(data))
	for _, r := range string(data) {
		if r >= ' ' && steers(r) { // JSON has the others only as escapes or as white space
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
}

// PrintableWriter passes each write through Printable. A character must not be split between writes.
type PrintableWriter struct{ To io.Writer }

// Write implements io.Writer.
func (w PrintableWriter) Write(p []byte) (int, error) {
	if _, err := io.WriteString(w.To, Printable(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}
