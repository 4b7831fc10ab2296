package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Runs yields each run of letters and digits in s, as written, with its byte
// offset. A script that is written without spaces forms runs of its own.
func Runs(s string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, current := 0, separator
		for i, r := range s {
			next := classOf(r)
			if next == joiner || next == current {
				continue
			}
			if current != separator && !yield(start, s[start:i]) {
				return
			}
			start, current = i, next
		}
		if current != separator {
			yield(start, s[start:])
		}
	}
}

// Units is Runs with each character of a script without spaces on its own.
// Counting these is the nearest thing to counting words in any script.
func Units(s string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at, run := range Runs(s) {
			start := 0
			if Unspaced(run) {
				for i, r := range run {
					if i == 0 || classOf(r) == joiner {
						continue
					}
					if !yield(at+start, run[start:i]) {
						return
					}
					start = i
				}
			}
			if !yield(at+start, run[start:]) {
				return
			}
		}
	}
}

type class uint8

const (
	separator class = iota
	spaced
	unspaced
	joiner // an accent or an invisible character: it belongs to what precedes it
)

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

func classOf(r rune) class {
	switch {
	case r < utf8.RuneSelf:
		if 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' {
			return spaced
		}
		return separator
	case unicode.In(r, unicode.M, unicode.Cf):
		return joiner
	case !unicode.IsLetter(r) && !unicode.IsNumber(r):
		return separator
	case strings.ContainsRune("ーｰﾞﾟ", r) || unicode.In(r, unspacedScripts...):
		return unspaced
	}
	return spaced
}

// Unspaced reports whether a run is in a script that does not separate words.
func Unspaced(run string) bool {
	first, _ := utf8.DecodeRuneInString(run)
	return classOf(first) == unspaced
}

// Fold erases differences that readers ignore: letter case, width, ligatures,
// invisible characters, Latin and Greek accents, and Hebrew and Arabic points.
func Fold(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(s)
	}
	var base rune
	plain := strings.Map(func(r rune) rune {
		if !unicode.Is(unicode.Mn, r) {
			base = r
		} else if unicode.In(base, unicode.Latin, unicode.Greek, unicode.Hebrew, unicode.Arabic) {
			return -1
		}
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(cases.Fold().String(s)))
	return norm.NFC.String(strings.ToLower(plain))
}

// Parts splits the run "parseHTTPHeader" into the folded words parse, http and header.
// It returns nil for a run of one part.
func Parts(run string) []string {
	var parts []string
	start := 0
	upper := func(i int) bool { return 'A' <= run[i] && run[i] <= 'Z' }
	lower := func(i int) bool { return i < len(run) && 'a' <= run[i] && run[i] <= 'z' }
	for i := 1; i < len(run); i++ {
		if upper(i) && (lower(i-1) || upper(i-1) && lower(i+1) && lower(i+2)) {
			parts, start = append(parts, Fold(run[start:i])), i
		}
	}
	if parts == nil {
		return nil
	}
	return append(parts, Fold(run[start:]))
}
