package render

import (
	"strings"
	"unicode"
)

// typeface falls back, on a machine with none of these fonts, to one as wide as DejaVu Sans.
const typeface = "Helvetica, Arial, 'Liberation Sans', Arimo, sans-serif"

// style is how a run of text in a drawing looks.
type style struct {
	size   int
	bold   bool
	colour string
}

func (s style) leading() int { return s.size * 7 / 5 }

// width estimates a text's width in hundredths of a pixel.
func (s style) width(text string) int {
	total := 0
	for _, r := range text {
		width := advance(r)
		if s.bold {
			width += width / 8
		}
		total += width
	}
	return total * s.size
}

// advance estimates a character's width in hundredths of an em. SVG does not
// wrap text and the reader's fonts are unknown, so it takes the widest likely one.
func advance(r rune) int {
	switch {
	case strings.ContainsRune(" ijl.,:;'!|·’", r):
		return 32
	case strings.ContainsRune(`ftrI()[]/\-"`, r):
		return 40
	case strings.ContainsRune("mwMW@%", r):
		return 96
	case 'A' <= r && r <= 'Z', r == '&':
		return 76
	case r < unicode.MaxASCII:
		return 62
	case joins(r) && !unicode.Is(unicode.Mc, r):
		return 0
	case strings.ContainsRune("æœÆŒЖжШшЩщЮюФфЫыМ", r):
		return 104
	case r < 0x530 && unicode.IsUpper(r):
		return 82
	case r < 0x700: // accented Latin, Greek, Cyrillic, Hebrew and Arabic
		return 66
	case r >= 0x1f000 && r < 0x20000, unicode.IsSymbol(r): // emoji
		return 130
	}
	return 102
}

// joins reports whether a character belongs to the one before it.
func joins(r rune) bool { return unicode.In(r, unicode.M, unicode.Cf) }

// wrap breaks a paragraph into lines no wider than so many pixels. It breaks
// inside a word only if the word fits on no line, as in Chinese or Japanese.
func (s style) wrap(paragraph string, width int) []string {
	var lines []string
	var line strings.Builder
	used, room := 0, width*100
	write := func(text string) {
		line.WriteString(text)
		used += s.width(text)
	}
	flush := func() {
		lines = append(lines, strings.TrimSpace(line.String()))
		line.Reset()
		used = 0
	}
	for word := range strings.FieldsSeq(paragraph) {
		if w := s.width(word); w <= room {
			if used+w > room {
				flush()
			}
			write(word + " ")
			continue
		}
		for _, r := range word {
			if used > 0 && used+s.width(string(r)) > room && !joins(r) {
				flush()
			}
			write(string(r))
		}
		write(" ")
	}
	if line.Len() > 0 {
		flush()
	}
	return lines
}

// rightToLeft reports whether the first letter is of such a script, as dir="auto" does in HTML.
func rightToLeft(text string) bool {
	for _, r := range text {
		if unicode.IsLetter(r) {
			return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko)
		}
	}
	return false
}
