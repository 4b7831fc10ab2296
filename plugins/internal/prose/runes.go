package prose

import (
	"unicode"
	"unicode/utf8"
)

// IsWordRune reports whether r is a letter, a digit or an accent.
func IsWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return !IsApostrophe(r) && r != 'ʺ' && (unicode.IsLetter(r) || unicode.IsNumber(r) || isMark(r))
}

// IsApostrophe reports whether people type r as an apostrophe.
func IsApostrophe(r rune) bool {
	return r == '\'' || r == '’' || r == '‘' || r == 'ʼ' || r == '`' || r == '´' || r == '′' || r == '＇'
}

// IsUnspaced reports whether r is of a script that puts no spaces between words.
func IsUnspaced(r rune) bool {
	return r >= 0xE00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan))
}

func isHangul(r rune) bool { return r >= 0x1100 && unicode.Is(unicode.Hangul, r) }

// isMark leaves out variation selectors, which only choose a character's look.
func isMark(r rune) bool { return r >= 0x300 && (r < 0xFE00 || r > 0xFE0F) && unicode.IsMark(r) }

// isInvisible is true of soft hyphens, joiners and marks of direction.
func isInvisible(r rune) bool { return r >= 0xAD && r != '\u200B' && unicode.Is(unicode.Cf, r) }

// FirstRune returns the first character of s, or [utf8.RuneError] if there is none.
func FirstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// LastRune returns the last character of s, or [utf8.RuneError] if there is none.
func LastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}
