package pseudonym

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// The digits that a phone number has.
const (
	minDigits      = 7
	nationalDigits = 9 // the fewest with which a leading zero shows one
	usualDigits    = 11
	maxDigits      = 15
)

// A figure is groups of digits, with what stands before each.
type figure struct {
	groups, gaps []string
	digits       int
}

// figureAt returns as many groups from a piece on as could be one phone number.
func (s *scan) figureAt(first int) (f figure) {
	for i := first; startsWithDigit(s.key(i)); i++ {
		gap, group := "", strings.Map(asciiDigit, s.key(i))
		if i > first {
			gap = strings.Map(plainSeparator, s.gap(i))
			isComplete := f.digits >= usualDigits && len(group) < 3 && len(group) != len(f.groups[len(f.groups)-1])
			if !slices.Contains(separators, gap) || f.digits+len(group) > maxDigits || gap == " " && (isComplete || s.isMeasure(i)) {
				break
			}
		}
		f = figure{append(f.groups, group), append(f.gaps, gap), f.digits + len(group)}
	}
	return f
}

var separators = []string{" ", "-", ".", "/", " - ", " / ", ")", ") ", ")-", "(", " (", "-("}

func plainSeparator(r rune) rune {
	switch {
	case r != '\n' && unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Pd, r), r == '−':
		return '-'
	}
	return r
}

// asciiDigit also reads the digits of Arabic, Persian and Devanagari.
func asciiDigit(r rune) rune {
	for _, zero := range []rune{'0', '٠', '۰', '०'} {
		if zero <= r && r <= zero+9 {
			return '0' + r - zero
		}
	}
	return '1'
}

// isMeasure reports whether what touches the end of a number shows it to be a time, a price or the like.
func (s *scan) isMeasure(i int) bool {
	gap := s.gap(i + 1)
	sign := firstRune(strings.TrimSpace(gap))
	return gap == "" && s.key(i+1) != "" && classOf(firstRune(s.key(i+1))) == letter && s.key(i+1) != "x" ||
		(gap == ":" || gap == ",") && startsWithDigit(s.key(i+1)) && len(s.key(i+1)) <= 3 ||
		sign == '%' || unicode.Is(unicode.Sc, sign) && !startsWithDigit(s.key(i+1))
}

// phone returns the number that starts at a piece, or an empty span, and the last piece that need not be looked at again.
func (s *scan) phone(first int) (span, int) {
	f, before := s.figureAt(first), s.gap(first)
	last, at := first+len(f.groups)-1, s.pieces[first].start
	lead := strings.TrimRight(before, "(（+＋")
	international := strings.ContainsAny(before[len(lead):], "+＋")
	if skip := f.dateOrTime(); skip > 0 && !international {
		return span{}, first + skip - 1
	}
	isAttached := first > 0 && classOf(firstRune(s.key(first-1))) != unspaced && !strings.ContainsFunc(before, unicode.IsSpace) &&
		!international && (before != ":" || startsWithDigit(s.key(first-1)))
	if f.digits < minDigits || f.digits > maxDigits || isAttached || s.isMeasure(last) || s.mode == filePath && !international ||
		strings.ContainsFunc(before, func(r rune) bool { return unicode.Is(unicode.Sc, r) || r == '#' }) {
		return span{}, first
	}
	isRound := strings.HasSuffix(strings.Join(f.groups, ""), "000")
	switch cue := s.cueBefore(first); {
	case f.isYears(), f.isThousands() && isRound:
		return span{}, last
	case international, cue >= 0 && f.looksLikePhone(), cue > 0 && !isRound:
		if at -= len(before) - len(lead); strings.HasPrefix(s.text[at:], "(") && !strings.Contains(strings.Join(f.gaps, ""), ")") {
			at++
		}
		return span{at, s.pieces[last].end}, last
	case f.isThousands():
		return span{}, last
	case f.digits >= nationalDigits && !slices.ContainsFunc(f.groups[1:], func(g string) bool { return g[0] == '0' }) && s.mode == prose:
		s.tally[leftContact]++
		return span{}, last
	}
	return span{}, first
}

// cueBefore is positive if the nearest telling word before a number speaks of phoning, and negative if it speaks of another figure.
func (s *scan) cueBefore(first int) (cue int) {
	const reach = 5
	for i := first - 1; i >= max(0, first-reach) && !startsWithDigit(s.key(i)); i-- {
		switch v, word := vocabulary(), s.key(i); {
		case v.figureCues[word] && first-i <= 3:
			return -1
		case v.phoneCues[word]:
			return 1
		case word == "number" && s.key(i+1) != "of":
			cue = 1
		}
		if s.opensSentence(i) {
			break
		}
	}
	return cue
}

// shape returns the lengths of the groups, as in "334".
func (f figure) shape() string {
	lengths := make([]byte, len(f.groups))
	for i, group := range f.groups {
		lengths[i] = '0' + byte(min(len(group), 9))
	}
	return string(lengths)
}

// looksLikePhone reports whether the digits are written as only a phone number is.
func (f figure) looksLikePhone() bool {
	digits, shape := strings.Join(f.groups, ""), f.shape()
	hasTrunkCode := digits[0] == '0' && !strings.HasPrefix(digits, "000") && (shape[0] > '1' || f.gaps[1] == " ")
	hasAreaCode := slices.ContainsFunc(f.gaps, func(gap string) bool { return strings.Contains(gap, ")") })
	return f.digits >= nationalDigits && (hasTrunkCode || hasAreaCode) ||
		slices.Contains([]string{"334", "1334", "344", "13322", "3322"}, shape) ||
		shape == "34" && f.gaps[1] == "-" && f.groups[1][0] == '0'
}

// dateOrTime returns how many groups at the start are a date, or a time such as 09.30.
func (f figure) dateOrTime() int {
	shape, gap := f.shape(), func(i int) string { return cmp.Or(f.gaps[min(i, len(f.gaps)):min(i+1, len(f.gaps))]...) }
	switch {
	case len(shape) < 2 || shape[1] > '2':
	case len(shape) > 2 && gap(1) == gap(2) && (shape[0] <= '2' && isYear(f.groups[2]) || isYear(f.groups[0]) && shape[2] <= '2'):
		return 3
	case len(shape) > 2 && gap(1) == gap(2) && gap(1) != " " && gap(3) != gap(1) && shape[0] <= '2' && shape[2] == '2':
		return 3
	case shape[0] <= '2' && gap(1) == "." && gap(2) != ".":
		return 2
	}
	return 0
}

func isYear(group string) bool { return len(group) == 4 && "1900" <= group && group < "2100" }

func (f figure) isYears() bool {
	return !slices.ContainsFunc(f.groups, func(group string) bool { return !isYear(group) })
}

// isThousands is true of "1 250 000", and of some phone numbers.
func (f figure) isThousands() bool {
	shape := f.shape()
	return len(shape) > 1 && shape[0] <= '3' && f.groups[0][0] != '0' && strings.Trim(shape[1:], "3") == ""
}
