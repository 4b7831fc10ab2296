package transcript

import "strings"

const (
	months wordList = "months"
	days   wordList = "days"
	zones  wordList = "zones"
)

// A moment is a time as a chat log writes it. It is kept as written, so 03/04 need not be understood.
type moment struct {
	text  string
	dated bool
	// plain is true if cutClock alone would have read it.
	plain bool
}

// cutDate cuts a date such as 2026-03-14, "Saturday, March 14th" or "Today at" from the start of s, with the space after it.
func cutDate(s string) (rest string, found bool) {
	rest = s
	month, number := false, false
	for range 6 {
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, func(r rune) bool { return isWordRune(r) || strings.ContainsRune("-/.", r) }))]
		if day, _, ok := strings.Cut(word, "T"); ok && isNumericDate(day) {
			return rest[len(day)+1:], true
		}
		switch name := strings.ToLower(strings.TrimSuffix(word, ".")); {
		case strings.HasPrefix(rest[len(word):], ":"): // the hour
			return rest, found || month && number
		case isNumericDate(word), days.has(name) && name != word:
			found = true
		case months.has(name):
			month = true
		case len(name) <= 4 && isNumber(strings.TrimRight(name, "stndrh")):
			number = true
		case word != "at" || rest == s:
			return rest, found || month && number
		}
		rest = strings.TrimLeft(rest[len(word):], ", \t")
	}
	return rest, found || month && number
}

func isNumericDate(word string) bool {
	return len(word) <= len("2026-03-14.") && isNumber(prefix(word, 1)) && strings.Trim(word, "0123456789-/.") == "" &&
		(strings.Contains(word, "/") || strings.Count(word, "-") == 2 || strings.Count(word, ".") >= 2)
}

// hasClock is a quick test for a colon between digits.
func hasClock(s string) bool {
	for i := 1; i+1 < len(s); i++ {
		if s[i] == ':' && isNumber(s[i-1:i]) && isNumber(s[i+1:i+2]) {
			return true
		}
	}
	return false
}

// cutMoment cuts a time, with any date, zone and brackets, from the start of s. If there is none, rest is s.
func cutMoment(s string) (m moment, rest string) {
	inner, bracketed := strings.CutPrefix(s, "[")
	if !bracketed {
		inner, bracketed = strings.CutPrefix(s, "(")
	}
	if rest, m.dated = cutDate(inner); !m.dated {
		rest = inner
	}
	clock, afterClock := cutClock(rest)
	rest = afterSuffixes(afterClock)
	m.text, m.plain = inner[:len(inner)-len(rest)], !m.dated && rest == afterClock
	switch {
	case clock == "", bracketed && strings.IndexAny(rest, "])") != 0:
		return moment{}, s
	case bracketed:
		return m, rest[1:]
	}
	return m, rest
}

// afterSuffixes skips what can follow a clock: pm, Z, UTC or +01:00.
func afterSuffixes(s string) string {
	for range 3 {
		next := strings.TrimLeft(s, " \u202F")
		word := next[:len(next)-len(strings.TrimLeftFunc(next, isWordRune))]
		switch {
		case strings.EqualFold(word, "am"), strings.EqualFold(word, "pm"), zones.has(word), word == "Z" && next == s:
			s = next[len(word):]
		case strings.IndexAny(next, "+-") == 0 && isNumber(prefix(next[1:], 1)):
			s = strings.TrimLeft(next[1:], "0123456789")
			if len(s) >= 3 && s[0] == ':' && isNumber(s[1:3]) {
				s = s[3:]
			}
		default:
			return s
		}
	}
	return s
}
