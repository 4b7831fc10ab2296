package figure

import (
	"math"
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

// slashed reads "9/10 patients". With no people after it, it is more likely a date or a score.
func (r reader) slashed(i int, above, below string) (Figure, int) {
	part, ok := parseDigits(above)
	whole, _ := parseDigits(below)
	if u, end := r.unit(i + 1); ok && part <= whole && u.class != 0 {
		return Figure{kind: ratio, value: part / whole, part: part, whole: whole, unit: u}, end
	}
	return Figure{}, i
}

// ratio reads the rest of "nine out of ten patients", from word i.
func (r reader) ratio(n float64, i int) (Figure, int) {
	link := i
	first, afterUnit := r.unit(i)
	if first.class != 0 && !r.Is(i, prose.OutOf) { // "nine patients out of ten"
		link = afterUnit
	}
	if !r.Is(link, prose.OutOf) || r.Break(link) != prose.NoBreak {
		return Figure{}, i
	}
	start := r.After(link, prose.OutOf)
	if r.At(start).Key == "a" {
		start++
	}
	m, end := r.number(start)
	if isEastAsian(r.At(link)) { // East Asian languages put the whole first
		n, m = m, n
	}
	if end == start || n > m || m == 0 || r.Is(end, prose.Measure|prose.Percent) && r.Break(end) == prose.NoBreak {
		return Figure{}, i
	}
	f, end := r.withUnit(Figure{kind: ratio, value: n / m, part: n, whole: m}, end)
	if link > i {
		f.unit = first
	}
	if f.unit.class == 0 && (m > 1900 && m < 2100 || n != math.Trunc(n)) {
		return Figure{}, i // "3 in 2024", "4.5 out of 5"
	}
	return f, end
}

// fraction reads a share such as "two thirds of patients", whose fraction is word i. It is not "half an hour" or "a third visit".
func (r reader) fraction(start, i int, n float64) (Figure, int) {
	end := r.After(i, prose.Fraction)
	f, afterUnit := r.withUnit(Figure{kind: fraction, value: n * r.At(i).Value}, end)
	mixed := r.At(start-2).Key == "and" && r.Is(start-3, prose.Number)
	if r.Break(start) == prose.NoBreak && (mixed || r.Is(start-1, prose.Ordinal)) {
		return Figure{}, start // "the second half", "two and a half"
	}
	switch {
	case isEastAsian(r.At(end - 1)):
		if r.Index(r.Back(i, prose.Stop, 12), r.Ahead(end, prose.Stop, 12), people) >= 0 {
			return f, afterUnit
		}
	case f.unit.class != 0:
		return f, afterUnit
	case end > i+1: // "every other patient", and not "every other week"
		if r.Is(end, prose.Label) {
			return f, end + 1
		}
	case r.At(end).Key == "of":
		noun := end + 1
		for r.In(noun, prose.Of) {
			noun++
		}
		if strings.HasSuffix(r.At(noun).Key, "s") && !r.Is(noun, prose.Measure|prose.Article) {
			return f, noun + 1
		}
	case r.standsAsSubject(start) &&
		(r.Is(end, prose.Verb|prose.Auxiliary) && r.Gap(end) != "-" || r.Break(end) == prose.Stop && start < i):
		return f, end
	}
	return Figure{}, start
}

// standsAsSubject reports whether only "a" and a word such as "about" stand between a clause's start and word i.
func (r reader) standsAsSubject(i int) bool {
	if r.At(i-1).Key != "a" && r.At(i).Value != 0.5 && !r.Is(i, prose.Number) {
		return false // "Third came the letter"
	}
	for r.Break(i) == prose.NoBreak &&
		(r.In(i-1, prose.About|prose.Over|prose.Under) || r.At(i-1).Key == "a" || r.At(i-1).Key == "only") {
		i--
	}
	return r.Break(i) != prose.NoBreak || r.Is(i-1, prose.And|prose.But|prose.That|prose.Because)
}

func isEastAsian(word prose.Word) bool {
	return unicode.In(prose.FirstRune(word.Key), unicode.Han, unicode.Hiragana, unicode.Hangul)
}
