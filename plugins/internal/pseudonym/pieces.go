package pseudonym

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/proviso-mcp/proviso/plugins/internal/spelling"
)

// A span is a range of bytes in a text.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

// A piece is a run of letters or of digits, or one character of a script that does not set names
// apart by spaces. It is finer than a word, so that a name is found in "Ana's" and "silva01".
type piece struct {
	span
	key        string // folded
	identifier bool   // it is part of a file name, a link or a handle
}

// A class is a kind of character. A piece has characters of one class.
type class int

const (
	separator class = iota
	letter
	digit
	katakana
	unspaced // with Korean, which joins particles to a name
	mark     // belongs to the character before it
)

func classOf(r rune) class {
	switch {
	case 'a' <= r|0x20 && r|0x20 <= 'z':
		return letter
	case '0' <= r && r <= '9':
		return digit
	case r < utf8.RuneSelf, r == 'ʼ':
		return separator
	case r == '\u00AD', r == '\u200C', r == '\u200D', r == 'ﾞ', r == 'ﾟ', 0x1160 <= r && r <= 0x11FF, unicode.IsMark(r):
		return mark
	case unicode.IsNumber(r):
		return digit
	case !unicode.IsLetter(r):
		return separator
	case r < 0xE00:
		return letter
	case r == 'ー', r == 'ｰ', unicode.Is(unicode.Katakana, r):
		return katakana
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return unspaced
	}
	return letter
}

func piecesOf(text string) []piece {
	pieces := make([]piece, 0, len(text)/5+1)
	last := separator
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch c := classOf(r); {
		case c == separator || c == mark && last == separator:
			last = separator
		case c == mark || c == last && c != unspaced:
			pieces[len(pieces)-1].end = i + size
		default:
			pieces, last = append(pieces, piece{span: span{i, i + size}}), c
		}
		i += size
	}
	for i := range pieces {
		pieces[i].key = fold(pieces[i].of(text))
	}
	markIdentifiers(text, pieces)
	return pieces
}

// markIdentifiers marks each stretch without spaces that has an underscore, an @, a backslash or a file's extension.
func markIdentifiers(text string, pieces []piece) {
	first, found := 0, false
	for i, p := range pieces {
		gap := gapBefore(text, pieces, i)
		if space := strings.LastIndexAny(gap, " \t\n"); space >= 0 {
			first, found, gap = i, false, gap[space+1:]
		}
		if classOf(firstRune(text[p.start:])) == unspaced {
			first, found = i+1, false
			continue
		}
		underscore := first < i && strings.Contains(gap, "_") // at an edge, it is Markdown's emphasis
		found = found || underscore || gap != "" && strings.ContainsAny(gap, `@\`) ||
			first < i && gap == "." && isExtension("."+p.key)
		for ; found && first <= i; first++ {
			pieces[first].identifier = true
		}
	}
}

func isExtension(s string) bool {
	return s != "" && vocabulary().extensions[strings.ToLower(s[1:])]
}

// gapBefore returns what stands before a piece or, for len(pieces), after the last.
func gapBefore(text string, pieces []piece, i int) string {
	gap := span{0, len(text)}
	if i > 0 {
		gap.start = pieces[i-1].end
	}
	if i < len(pieces) {
		gap.end = pieces[i].start
	}
	return gap.of(text)
}

// link returns how a piece is tied to the one before: " " by anything that may join
// the words of a name, and otherwise by its punctuation.
func link(text string, pieces []piece, i int) string {
	const joiners = "_-.+‐‑–・·＝'’‘ʼ`´\u200B"
	gap := gapBefore(text, pieces, i)
	bare, before := strings.TrimSpace(gap), pieces[i-1].key
	switch {
	case bare == "", gap == bare && utf8.RuneCountInString(gap) == 1 && strings.Contains(joiners, gap):
		return " "
	case bare == "." && (isInitial(before) || vocabulary().titles[before]):
		return " "
	}
	return " " + bare + " "
}

func isInitial(key string) bool {
	return utf8.RuneCountInString(key) == 1 && unicode.IsLower(firstRune(key))
}

// humps yields the words of "InterviewAnaSilva". "McDonald" is one.
func humps(text string, word span) iter.Seq[span] {
	return func(yield func(span) bool) {
		start, before := word.start, ' '
		for i, r := range word.of(text) {
			hump := span{start, word.start + i}
			if unicode.IsUpper(r) && unicode.IsLower(before) && !vocabulary().particles[strings.ToLower(hump.of(text))] {
				if start = hump.end; !yield(hump) {
					return
				}
			}
			before = r
		}
		if start > word.start {
			yield(span{start, word.end})
		}
	}
}

// plainLetters has the letters whose accent Unicode does not take apart.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "æ", "ae", "œ", "oe", "þ", "th")

// fold removes case and accents, and the vowel points that Hebrew and Arabic may leave out.
func fold(word string) string {
	word = spelling.Fold(word)
	if !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf && (r < 0x900 || 0x1E00 <= r && r < 0x2000) }) {
		return word
	}
	return plainLetters.Replace(strings.Map(func(r rune) rune {
		if r < 0x900 && unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(word)))
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}
