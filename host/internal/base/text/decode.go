// Package text turns saved files into text, and text into comparable words.
package text

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Decode returns the text of a file saved as UTF-8, UTF-16, UTF-32 with a
// byte order mark, or Windows-1252. The mark is dropped; line ends are kept.
func Decode(data []byte) string {
	if saved := detect(data); saved != nil {
		if decoded, err := saved.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	return strings.ToValidUTF8(strings.TrimLeft(string(data), "\uFEFF"), "\uFFFD")
}

// detect returns nil for UTF-8.
func detect(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	var zeros [2]int // at even and at odd offsets
	head := data[:min(len(data), 512)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case starts("\xFF\xFE\x00\x00"), starts("\x00\x00\xFE\xFF"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xFF\xFE"), zeros[1] > len(head)/4 && zeros[1] > zeros[0]:
		return utf16.UTF16(utf16.LittleEndian, utf16.UseBOM)
	case starts("\xFE\xFF"), zeros[0] > len(head)/4:
		return utf16.UTF16(utf16.BigEndian, utf16.UseBOM)
	case utf8.Valid(data), mostlyUTF8(data):
		return nil
	}
	return charmap.Windows1252
}

// mostlyUTF8 tells a UTF-8 file with a stray byte from a single-byte encoding.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for _, r := range string(data) {
		if r == utf8.RuneError {
			balance--
		} else if r >= utf8.RuneSelf {
			balance++
		}
	}
	return balance >= 0
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// WithLF returns s with every kind of line end written as LF.
func WithLF(s string) string {
	if !strings.Contains(s, "\r") {
		return s
	}
	return lineEnds.Replace(s)
}

// Clip returns s on one line, without control characters, and no longer than
// limit characters, of which the last is an ellipsis if any were dropped.
func Clip(s string, limit int) string {
	if s = strings.TrimSpace(s); len(s) <= limit && !strings.ContainsFunc(s, unicode.IsControl) && utf8.ValidString(s) {
		return s
	}
	kept := make([]rune, 0, min(len(s), limit+1))
	for _, r := range s {
		if len(kept) == limit {
			return string(kept[:limit-1]) + "…"
		}
		if unicode.IsControl(r) {
			r = ' '
		}
		kept = append(kept, r)
	}
	return string(kept)
}

// Printable drops what could steer a terminal: every control character but
// line feeds and tabs, and those that reorder text.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, s)
}

// FrontMatter returns the opening block between two lines of ---, or of +++ as around TOML, with those lines.
func FrontMatter(s string) string {
	end, opening := 0, ""
	for line := range strings.Lines(s) {
		switch fence := strings.TrimSpace(line); {
		case end == 0 && fence != "---" && fence != "+++":
			return ""
		case end == 0:
			opening = fence
		case fence == opening, fence == "..." && opening == "---":
			return s[:end+len(line)]
		}
		end += len(line)
	}
	return ""
}
