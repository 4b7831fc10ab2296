// Package prose splits a text into words, and marks the ones that checks of
// quotations and figures care about, from a word list for each language.
//
// It runs inside WebAssembly, where Go is about ten times slower, so it scans
// by hand where a regular expression would read better.
package prose

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/plugins/internal/spelling"
)

// A Span is a range of bytes in a text.
type Span struct{ Start, End int }

// Of returns the part of text that the span covers.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// Spans yields the words of text. A sign that carries meaning, such as < or %,
// is a word, and so is each character of a script that is written without spaces.
func Spans(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for i := 0; i < len(text); {
			if text[i] == ' ' {
				i++
				continue
			}
			r, size := utf8.DecodeRuneInString(text[i:])
			end := i + size
			if plain := plainEnd(text, i); plain == len(text) || text[plain] == ' ' {
				end = plain
			} else if IsWordRune(r) || opensNumber(text[:i], r, text[end:]) {
				end = wordEnd(text, i, end, r)
			} else if n := signLength(text[:i], r, text[i:]); n > 0 {
				end = i + n
			} else {
				i = end
				continue
			}
			if !yield(Span{i, end}) {
				return
			}
			i = end
		}
	}
}

// plainEnd returns the end of the ASCII letters and digits at i. Most words are only those, and need no other rule.
func plainEnd(text string, i int) int {
	for ; i < len(text); i++ {
		if b := text[i]; (b|0x20 < 'a' || b|0x20 > 'z') && (b < '0' || b > '9') {
			break
		}
	}
	return i
}

// Key returns the form in which a word is compared.
func Key(word string) string {
	if !strings.ContainsFunc(word, needsFolding) {
		return strings.ToLower(word)
	}
	if strings.ContainsAny(word, "`´′") {
		word = strings.NewReplacer("`", "'", "´", "'", "′", "'").Replace(word)
	}
	switch word {
	case "≤":
		return "<="
	case "≥":
		return ">="
	case "≠":
		return "!="
	}
	return strings.TrimSuffix(spelling.Fold(word), "'")
}

// needsFolding is false of the commonest characters, which have one form and so can skip normalisation.
func needsFolding(r rune) bool {
	return (r >= utf8.RuneSelf || !IsWordRune(r)) && (r < 'А' || r > 'я') && (r < '一' || r > '鿿') && (r < '가' || r > '힣')
}

// Keys returns the key of each word of text.
func Keys(text string) (keys []string) {
	for word := range Spans(text) {
		keys = append(keys, Key(word.Of(text)))
	}
	return keys
}

// opensNumber recognises the sign of "-5" and the point of ".5".
func opensNumber(before string, r rune, rest string) bool {
	return (isMinus(r) || r == '.') && unicode.IsDigit(FirstRune(rest)) && atWordStart(before)
}

func isMinus(r rune) bool { return r == '-' || r == '−' || r == '–' }

func atWordStart(before string) bool {
	last := LastRune(before)
	return before == "" || unicode.IsSpace(last) || strings.ContainsRune(`([="“'‘<>`, last)
}

// inMargin reports whether a line has nothing so far but the marks of a block quote.
func inMargin(before string) bool {
	const maxDepth = 8
	near := before[max(0, len(before)-maxDepth):]
	start := strings.TrimRight(near, ">")
	return strings.HasSuffix(start, "\n") || start == "" && near == before
}

// signLength returns the length of the sign that rest starts with, or 0 if r is mere punctuation.
func signLength(before string, r rune, rest string) int {
	size := utf8.RuneLen(r)
	switch r {
	case ' ', ',', '.', utf8.RuneError, '©', '®', '™', '♪', '♫', '～':
		return 0
	case '<', '>', '=', '!':
		n := 1 + len(rest[1:]) - len(strings.TrimLeft(rest[1:], "<>="))
		switch next := FirstRune(rest[n:]); {
		case r == '!' && n == 1 && (!unicode.IsLetter(next) || !atWordStart(before)):
			return 0
		case r == '>' && inMargin(before) && strings.Trim(rest[:n], ">") == "" && n < len(rest) &&
			!unicode.IsDigit(FirstRune(strings.TrimLeft(rest[n:], " -."))):
			return 0 // the margin of a block quote
		}
		return n
	case '&', '|':
		if len(rest) > 1 && rest[1] == rest[0] {
			return 2
		} else if r == '|' {
			return 0
		}
		return 1
	case '-', '−', '–':
		if r == '−' || unicode.Is(unicode.Sc, FirstRune(rest[size:])) && atWordStart(before) {
			return size
		}
	case '*', '/', '^':
		if unicode.IsDigit(LastRune(strings.TrimSuffix(before, " "))) && unicode.IsDigit(FirstRune(strings.TrimPrefix(rest[1:], " "))) {
			return 1
		}
	case '%', '％', '‰', '٪':
		return size
	default:
		if unicode.In(r, unicode.Sm, unicode.Sc, unicode.So) && !isOrnament(r) {
			return size
		}
	}
	return 0
}

// isOrnament is true of the quotation marks that Unicode files under symbols.
func isOrnament(r rune) bool { return '❛' <= r && r <= '❠' || '🙶' <= r && r <= '🙸' }

// wordEnd returns the end of the word that began at start and has reached i with the rune last.
func wordEnd(text string, start, i int, last rune) int {
	single := IsUnspaced(last)
	continues := func(r rune) bool {
		if r < utf8.RuneSelf {
			return IsWordRune(r)
		}
		// Korean attaches its particles to numbers and foreign names. 10² is not 102.
		return IsWordRune(r) && !IsUnspaced(r) && (!isHangul(r) || isHangul(last)) && !unicode.Is(unicode.No, r)
	}
	for i < len(text) {
		r, size := utf8.DecodeRuneInString(text[i:])
		if !single && continues(r) || isMark(r) {
			last, i = r, i+size
			continue
		}
		switch next := FirstRune(text[i+size:]); {
		case single, r == ' ':
			return i
		case isInvisible(r) && continues(next):
		case IsApostrophe(r) && continues(next):
			if isElided(text[start:i], next) {
				return i + size
			}
		case unicode.IsDigit(last) && strings.ContainsRune(".,:/", r) && unicode.IsDigit(next):
		case (r == '+' || r == '#') && !IsWordRune(FirstRune(strings.TrimLeft(text[i:min(i+8, len(text))], "+#"))):
			// C++, C#, 65+
		default:
			return i
		}
		last, i = r, i+size
	}
	return i
}

// isElided recognises the short words that French and Italian join to a vowel, as in "n'aime" and "dell'app".
func isElided(word string, next rune) bool {
	switch strings.ToLower(word) {
	case "c", "d", "j", "l", "m", "n", "s", "t", "qu", "un", "all", "dell", "nell", "sull", "dall":
		return strings.ContainsRune("aeiouhyàâéèêîô", unicode.ToLower(next))
	}
	return false
}
