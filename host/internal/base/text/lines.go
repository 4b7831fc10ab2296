package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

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
