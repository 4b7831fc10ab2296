package prose

import (
	"slices"
	"strings"
	"unicode"
)

// A Break is the punctuation between two words.
type Break uint8

// The breaks, weakest first.
const (
	NoBreak Break = iota
	Pause         // a comma, colon, dash, parenthesis or hesitation
	Stop          // the end of a sentence
)

// A Word is a word in its place.
type Word struct {
	Span
	Key   string
	Break Break // before it

	// These are set by [Text.Classify].
	Value     float64 // of a Number or a Fraction
	Entry     string  // of a Role, as its list spells it
	starts    Class
	continues Class
}

// A Text is a string and its words. Its methods take the index of a word, and allow one that is out of range.
type Text struct {
	Raw   string
	Words []Word
}

// Split finds the words of a text and the breaks between them.
func Split(raw string) Text {
	t := Text{Raw: raw}
	last := Word{}
	for span := range Spans(raw) {
		word := Word{Span: span, Key: Key(span.Of(raw)), Break: Stop}
		if len(t.Words) > 0 {
			word.Break = breakOf(last.Of(raw), raw[last.End:span.Start], FirstRune(raw[span.Start:]))
		}
		t.Words, last = append(t.Words, word), word
	}
	return t
}

// Read is [Split] and then [Text.Classify].
func Read(raw string) Text {
	t := Split(raw)
	t.Classify()
	return t
}

func breakOf(before, gap string, next rune) Break {
	switch {
	case gap == " ", gap == "", gap == "-", gap == ".", gap == Cut:
		return NoBreak
	case strings.ContainsAny(gap, "!?;。！？；؟।\u037E\u2029"), strings.Count(gap, "\n") > 1:
		return Stop
	case gap == ". " && isAbbreviation(before):
		return NoBreak
	case strings.ContainsAny(gap, ".．") && !HasEllipsis(gap) && !strings.Contains(gap, "..") && !strings.Contains(gap, ".,"):
		return Stop
	case strings.ContainsAny(gap, ",:.…()-–—―，、：（）،"), strings.Contains(gap, "\n") && unicode.IsUpper(next):
		return Pause
	}
	return NoBreak
}

// isAbbreviation is true of an initial, and of the titles and short forms that are common before a name.
func isAbbreviation(word string) bool {
	switch word {
	case "Dr", "Mr", "Mrs", "Ms", "Prof", "St", "Sr", "Sra", "Mme", "vs", "approx", "ca", "bzw":
		return true
	}
	return len(word) == 1 && word != "I" && unicode.IsLetter(rune(word[0]))
}

// Cut stands in an excerpt where words were left out.
const Cut = " … "

// HasEllipsis reports whether the gap between two words has an ellipsis in any of its spellings.
func HasEllipsis(gap string) bool {
	return strings.ContainsAny(gap, "…‥") || strings.Contains(gap, "...") || strings.Contains(gap, ". . .")
}

// Gap returns what stands between word i and the one before it.
func (t Text) Gap(i int) string {
	start, end := 0, len(t.Raw)
	if i > 0 && i <= len(t.Words) {
		start = t.Words[i-1].End
	}
	if i >= 0 && i < len(t.Words) {
		end = t.Words[i].Start
	}
	return t.Raw[start:end]
}

// At returns word i. Beyond either end it is an empty word after a Stop.
func (t Text) At(i int) Word {
	if i < 0 || i >= len(t.Words) {
		return Word{Break: Stop}
	}
	return t.Words[i]
}

// Break returns the break before word i.
func (t Text) Break(i int) Break { return t.At(i).Break }

// Is reports whether a word or phrase of any of the classes starts at word i.
func (t Text) Is(i int, classes Class) bool { return t.At(i).starts&classes != 0 }

// In reports whether word i is any part of a word or phrase of the classes.
func (t Text) In(i int, classes Class) bool {
	word := t.At(i)
	return (word.starts|word.continues)&classes != 0
}

// After returns the index that follows the phrase of the classes at word i.
func (t Text) After(i int, classes Class) int {
	for i++; t.At(i).continues&classes != 0; {
		i++
	}
	return i
}

// Index returns the index of the first word of the classes from word i up to word end, or -1.
func (t Text) Index(i, end int, classes Class) int {
	for ; i < min(end, len(t.Words)); i++ {
		if t.Is(i, classes) {
			return i
		}
	}
	return -1
}

// Back returns the nearest index up to i that has such a break before it, or a stronger one. It looks limit words back.
func (t Text) Back(i int, b Break, limit int) int {
	for stop := i - limit; i > stop && t.Break(i) < b; {
		i--
	}
	return i
}

// Ahead is [Text.Back] for the nearest index from i on.
func (t Text) Ahead(i int, b Break, limit int) int {
	for stop := i + limit; i < stop && t.Break(i) < b; {
		i++
	}
	return i
}

// WordFrom returns the index of the first word that starts at or after a byte.
func (t Text) WordFrom(offset int) int {
	i, _ := slices.BinarySearchFunc(t.Words, offset, func(w Word, offset int) int { return w.Start - offset })
	return i
}

// Cover returns the bytes from word i up to word end.
func (t Text) Cover(i, end int) Span { return Span{t.Words[i].Start, t.Words[end-1].End} }
