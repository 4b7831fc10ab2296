package quote

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A span is a range of bytes in a text.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return !isApostrophe(r) && (unicode.IsLetter(r) || unicode.IsNumber(r) || isMark(r))
}

// isMark leaves out variation selectors, which only choose a character's look.
func isMark(r rune) bool { return r >= 0x300 && (r < 0xFE00 || r > 0xFE0F) && unicode.IsMark(r) }

func isApostrophe(r rune) bool {
	return r == '\'' || r == '’' || r == '‘' || r == 'ʼ' || r == '`' || r == '´' || r == '′'
}

// isInvisible is true of soft hyphens, joiners and marks of direction.
func isInvisible(r rune) bool { return r >= 0xAD && r != '\u200B' && unicode.Is(unicode.Cf, r) }

func isUnspaced(r rune) bool {
	return r >= 0xE00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan))
}

// isUnit is true of the signs that count as words, so that $5 is not 5%.
func isUnit(r rune) bool {
	return r == '%' || r == '$' || r > 0xA0 && (r == '％' || unicode.Is(unicode.Sc, r))
}

// words yields the words of text, as quotes are compared by.
func words(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		before := ' '
		for i := 0; i < len(text); {
			r, size := utf8.DecodeRuneInString(text[i:])
			end := i + size
			if isWordRune(r) || opensNumber(before, r, text[end:]) {
				end = wordEnd(text, end, r)
			} else if !isUnit(r) {
				before, i = r, end
				continue
			}
			if !yield(span{i, end}) {
				return
			}
			before, i = 'a', end
		}
	}
}

// opensNumber recognises the sign of "-5" and the point of ".5".
func opensNumber(before, r rune, rest string) bool {
	return (r == '-' || r == '−' || r == '–' || r == '.') && unicode.IsDigit(firstRune(rest)) &&
		(unicode.IsSpace(before) || strings.ContainsRune(`("“'‘`, before))
}

// wordEnd returns the end of the word that has reached i with the rune last.
func wordEnd(text string, i int, last rune) int {
	single := isUnspaced(last)
	continues := func(r rune) bool { return isWordRune(r) && !isUnspaced(r) }
	for i < len(text) {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case !single && continues(r), isMark(r):
		case single, r == ' ':
			return i
		case isInvisible(r) && continues(firstRune(text[i+size:])):
		case isApostrophe(r) && continues(firstRune(text[i+size:])):
		case unicode.IsDigit(last) && strings.ContainsRune(".,:/", r) && unicode.IsDigit(firstRune(text[i+size:])):
		default:
			return i
		}
		last, i = r, i+size
	}
	return i
}

// appendKey appends the form in which a word is compared.
func appendKey(key []byte, word string) []byte {
	for _, r := range word {
		if '！' <= r && r <= '～' {
			r -= '！' - '!' // full width
		}
		switch {
		case 'A' <= r && r <= 'Z':
			key = append(key, byte(r|0x20))
		case isApostrophe(r):
			key = append(key, '\'')
		case r < utf8.RuneSelf:
			key = append(key, byte(r))
		case r == '−' || r == '–':
			key = append(key, '-')
		case r == 'ß' || r == 'ẞ':
			key = append(key, "ss"...)
		case !isInvisible(r):
			r = unicode.ToLower(unicode.ToUpper(r))
			if parts, ok := decomposed[r]; ok {
				key, r = append(key, byte(parts[0])), parts[1]
			}
			key = utf8.AppendRune(key, r)
		}
	}
	return key
}

// appendKeys appends the key of each word of text, and a space after it.
func appendKeys(keys []byte, text string) []byte {
	for word := range words(text) {
		keys = append(appendKey(keys, word.of(text)), ' ')
	}
	return keys
}

// keysOf returns " like this ", so that a search by substring keeps to the
// boundaries of words.
func keysOf(text string) string { return string(appendKeys([]byte{' '}, text)) }

// decomposed gives the letter and accent of common Latin letters, which macOS
// writes apart. It stands in for the normalisation the standard library lacks.
var decomposed = func() map[rune][2]rune {
	table := map[rune][2]rune{}
	for accent, pairs := range map[rune]string{
		0x300: "àaèeìiòoùu", 0x301: "áaéeíióoúuýyćcńnśsźz", 0x302: "âaêeîiôoûu", 0x303: "ãañnõo",
		0x304: "āaēeīiōoūu", 0x306: "ăağg", 0x307: "ėeżz", 0x308: "äaëeïiöoüuÿy", 0x30A: "åaůu", 0x30B: "őoűu",
		0x30C: "čcďděeňnřršsťtžz", 0x326: "șsțt", 0x327: "çcşsţt", 0x328: "ąaęe",
	} {
		for letters := []rune(pairs); len(letters) > 0; letters = letters[2:] {
			table[letters[0]] = [2]rune{letters[1], accent}
		}
	}
	return table
}()

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// prefix returns the first n characters of s.
func prefix(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for i := range s {
		if n == 0 {
			return s[:i]
		}
		n--
	}
	return s
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// setOf makes a set of the words in a list.
func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
