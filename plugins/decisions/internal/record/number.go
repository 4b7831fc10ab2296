package record

import (
	"cmp"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

const (
	digits       = "0123456789"
	lowerLetters = "abcdefghijklmnopqrstuvwxyz"
	upperLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

	maxNumberLength = 6 // eight digits are a date

	// ADR is the series of a numbered decision that names no other.
	ADR = "adr"
)

// Serial is a record's place in a series.
type Serial struct {
	// Series is in lower case, such as adr, rfc or fer-adr.
	Series string `json:"series,omitempty"`
	// Number has no leading zeros.
	Number string `json:"number,omitempty"`
}

// In reports whether the series is the given one, or has it for a part, as fer-adr has adr.
func (s Serial) In(series string) bool { return strings.Contains("-"+s.Series+"-", "-"+series+"-") }

// SerialOf reads "ADR-0004", "rfc 4" or "4". It returns the zero Serial for what is more or less than that.
func SerialOf(name string) Serial {
	if s, written := cutSerial(name); written == name {
		return s
	}
	return Serial{}
}

// cutSerial reads up to four words and a number at the start of a text, and also returns them as written.
func cutSerial(text string) (_ Serial, written string) {
	rest := strings.TrimLeft(text, lowerLetters+upperLetters+"-_ #")
	prefix, number := text[:len(text)-len(rest)], leadingDigits(rest)
	if number == "" || len(number) > maxNumberLength || isDate(rest) {
		return Serial{}, ""
	}
	series := strings.FieldsFunc(strings.ToLower(prefix), func(c rune) bool { return c < 'a' })
	if len(series) > 4 {
		return Serial{}, ""
	}
	return Serial{strings.Join(series, "-"), cmp.Or(strings.TrimLeft(number, "0"), "0")}, prefix + number
}

// serialIn is cutSerial for a name or a heading, in which "use-postgres-15" and "3rd party" have no number.
func serialIn(text string) (Serial, string) {
	s, written := cutSerial(text)
	prefix, rest := strings.TrimRight(written, digits), text[len(written):]
	isPadded := len(written) > len(prefix)+2 && written[len(prefix)] == '0'
	switch {
	case written == "", rest != "" && strings.ContainsAny(rest[:1], lowerLetters+upperLetters):
	case s.Series == "", prefix == strings.ToUpper(prefix):
		return s, written
	case s.isKnown() && (isPadded || !strings.Contains(s.Series, "-")), isPadded && !strings.Contains(s.Series, "-"):
		return s, written
	}
	return Serial{}, ""
}

// isKnown reports whether the series is one of records. Any three letters that end in EP are taken for one.
func (s Serial) isKnown() bool {
	return s.Series != "" && vocab.Roles(vocab.Words(s.Series)).Has(vocab.Series) || len(s.Series) == 3 && strings.HasSuffix(s.Series, "ep")
}

func leadingDigits(s string) string { return s[:len(s)-len(strings.TrimLeft(s, digits))] }

// isDate reports whether a text starts with one such as 2024-01-02 or 20240102.
func isDate(s string) bool {
	year := leadingDigits(s)
	return len(year) == 8 || len(year) == 4 && len(s) >= 10 && s[4] == s[7] && len(leadingDigits(s[5:])) == 2 && len(leadingDigits(s[8:])) == 2
}

// numbersIn returns each number that follows "ADR" in a text.
func numbersIn(s string) (numbers []string) {
	for _, after := range strings.Split(strings.ToLower(s), ADR)[1:] {
		if serial, _ := cutSerial(strings.TrimPrefix(after, ":")); serial.Number != "" && serial.Series == "" {
			numbers = append(numbers, serial.Number)
		}
	}
	return numbers
}
