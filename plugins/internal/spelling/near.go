package spelling

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// NearMisses returns the pairs of names that are not the [Same] but may be meant to be: they differ in accents,
// punctuation or the order of their words, by a slip of the keyboard, or as a first name does from the full one.
// Names with different numbers, such as P1 and P2, are never near. The last two tests compare every pair,
// so they are made only among the first 200 names.
func NearMisses(names []string) (pairs [][2]string) {
	const maxCompared = 200
	outlines, first := make([]outline, len(names)), map[string]string{}
	for i, name := range names {
		this := outlineOf(name)
		outlines[i] = this
		other, seen := first[this.sorted]
		if !seen && i < maxCompared {
			if j := slices.IndexFunc(outlines[:i], this.isNear); j >= 0 {
				other, seen = names[j], true
			}
		}
		if seen && !Same(other, name) {
			pairs = append(pairs, [2]string{other, name})
		}
		if _, taken := first[this.sorted]; !taken {
			first[this.sorted] = name
		}
	}
	return pairs
}

// An outline is a name without its accents and punctuation.
type outline struct {
	words           []string
	letters, digits string
	sorted          string // the words in order of the alphabet, and the digits
}

func outlineOf(name string) (o outline) {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			o.digits += string(r)
		case unicode.IsLetter(r):
			return r
		case unicode.IsMark(r), r == '\'':
			return -1
		}
		return ' '
	}, norm.NFD.String(Fold(name)))
	o.words, o.digits = strings.Fields(plain), strings.TrimLeft(o.digits, "0")
	o.letters, o.sorted = strings.Join(o.words, ""), strings.Join(slices.Sorted(slices.Values(o.words)), "")+o.digits
	return o
}

func (o outline) isNear(other outline) bool {
	if len(o.letters) > len(other.letters) {
		o, other = other, o
	}
	switch last := len(o.words) - 1; {
	case o.digits != other.digits, last < 0:
		return false
	case o.letters == other.letters, last == 0 && len(o.letters) > 2 && slices.Contains(other.words, o.letters):
		return true
	case len(other.letters) < 4, len(other.letters) > len(o.letters)+2,
		len(o.words[last]) == 1 && len(o.letters) == len(other.letters): // "Nurse A" and "Nurse B"
		return false
	}
	const longName = 12 // letters
	distance := levenshtein.ComputeDistance(o.letters, other.letters)
	return distance == 1 || distance == 2 && (len(o.letters) >= longName || sortedRunes(o.letters) == sortedRunes(other.letters))
}

func sortedRunes(s string) string { return string(slices.Sorted(slices.Values([]rune(s)))) }
