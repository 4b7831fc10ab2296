package quote

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// closers gives the marks that can end what each mark opens.
var closers = map[rune]string{
	'"': `"”`, '“': `”"`, '”': `”`, '„': `“”"`, '«': "»", '»': "«", '‹': "›", '›': "‹", '「': "」", '『': "』",
	'\'': "'’", '‘': "’'", '‚': "‘’",
}

// elisions begin with an apostrophe that opens nothing.
var elisions = setOf("em til till tis twas cause cos bout n round")

// Quoted returns what text puts in quotation marks, without the marks. A quote
// inside a quote is returned only as part of the outer one.
func Quoted(text string) []string {
	var quotes []string
	for _, s := range quotedSpans(text) {
		quotes = append(quotes, s.of(text))
	}
	return quotes
}

func quotedSpans(text string) (spans []span) {
	unclosed := map[rune]bool{} // so that no search to the end is made twice
	for i := 0; i < len(text); {
		mark, size := utf8.DecodeRuneInString(text[i:])
		before := text[:i]
		if i += size; isWordRune(mark) || closers[mark] == "" || unclosed[mark] || !opensQuote(before, mark, text[i:]) {
			continue
		}
		length, closed := quoteLength(mark, text[i:])
		if !closed {
			unclosed[mark] = length == len(text)-i
			continue
		}
		inner := text[i : i+length]
		if strings.ContainsFunc(inner, isWordRune) {
			start := i + len(inner) - len(strings.TrimLeftFunc(inner, unicode.IsSpace))
			spans = append(spans, span{start, start + len(strings.TrimSpace(inner))})
		}
		_, size = utf8.DecodeRuneInString(text[i+length:])
		i += length + size
	}
	return spans
}

func isSingle(mark rune) bool { return mark == '\'' || mark == '‘' || mark == '‚' }

func opensQuote(before string, mark rune, after string) bool {
	last, next := lastRune(before), firstRune(after)
	attached := isWordRune(last) && !isUnspaced(last)
	switch {
	case isSingle(mark):
		word := after[:len(after)-len(strings.TrimLeftFunc(after, isWordRune))]
		isDecade := len(word) == 3 && isNumber(word[:2]) && word[2] == 's'
		return !attached && (word != "" || strings.ContainsRune(".…[$", next)) && !elisions[strings.ToLower(word)] && !isDecade
	case mark == '"':
		return !unicode.IsDigit(last) // inches
	case mark == '”' || mark == '»' || mark == '›': // these close in most languages
		return !attached && isWordRune(next)
	}
	return true
}

// quoteLength returns where the quote that mark opened ends in rest or, if it
// is not closed, how far the search went.
func quoteLength(mark rune, rest string) (length int, closed bool) {
	ends, possessive := closers[mark], -1
	length = len(rest)
	for i, r := range rest {
		if isSingle(mark) && i > 0 && r == mark && unicode.IsSpace(lastRune(rest[:i])) && opensQuote(rest[:i], r, rest[i+utf8.RuneLen(r):]) {
			length = i
			break
		}
		if !strings.ContainsRune(ends, r) {
			continue
		}
		if !isSingle(mark) {
			return i, true
		}
		switch last, next := lastRune(rest[:i]), firstRune(rest[i+utf8.RuneLen(r):]); {
		case unicode.IsSpace(last), isWordRune(next) && !isUnspaced(next):
		case last != 's' || next != ' ':
			return i, true
		case possessive < 0:
			possessive = i // as in "users' needs": the end only if there is no surer one
		}
	}
	if possessive >= 0 {
		return possessive, true
	}
	return length, false
}
