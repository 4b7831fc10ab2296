package pseudonym

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// inflect records the cases of a word, by the longest of its endings that words/endings.txt has.
// A surname also has a plural, which is the genitive in German and the Nordic languages.
func (x *index) inflect(word string, isSurname bool) {
	add := func(inflected string) {
		if inflected != word && !slices.Contains(x.bases[inflected], word) {
			x.bases[inflected] = append(x.bases[inflected], word)
		}
	}
	if isSurname && len(word) > 4 {
		add(word + "s")
	}
	for at := range word {
		if endings, ok := vocabulary().endings[word[at:]]; ok && utf8.RuneCountInString(word[:at]) > 1 {
			for _, ending := range endings {
				add(word[:at] + ending)
			}
			return
		}
	}
}

// withoutPrefixes takes off a listed word the "and", "to" or "in" that Arabic and Hebrew join to its front.
func (x *index) withoutPrefixes(text string, pieces []piece) []piece {
	for i, p := range pieces {
		first, size := utf8.DecodeRuneInString(p.key)
		if first < 0x5D0 || !strings.ContainsRune("ולבשמכولبف", first) || utf8.RuneCountInString(p.key) < 4 {
			continue
		}
		if _, known := x.forms[p.key]; !known && x.forms[p.key[size:]] != nil && firstRune(p.of(text)) == first {
			pieces[i].start, pieces[i].key = p.start+size, p.key[size:]
		}
	}
	return pieces
}

// The lengths, in letters, of the words whose misspellings are looked for.
const (
	minNear = 4
	maxNear = 30
)

// nearKeys returns a word and each way to drop one of its letters. Two words that are one slip apart share a key.
func nearKeys(word string) []string {
	n := utf8.RuneCountInString(word)
	if n < minNear || n > maxNear {
		return nil
	}
	keys := []string{word}
	for at, r := range word {
		if n > minNear {
			keys = append(keys, word[:at]+word[at+utf8.RuneLen(r):])
		}
	}
	return keys
}

func (x *index) addNear(word string) {
	for _, key := range nearKeys(word) {
		x.near[key] = true
	}
}

// isNear reports whether a word is a listed one with a slip, with an ending, or cut short.
func (x *index) isNear(word string) bool {
	const maxEnding = 4
	keys := nearKeys(word)
	for stem, n := word, 0; keys != nil && n < maxEnding; n++ {
		_, size := utf8.DecodeLastRuneInString(stem)
		stem = stem[:len(stem)-size]
		keys = append(keys, stem)
	}
	return slices.ContainsFunc(keys, func(key string) bool { return x.near[key] })
}

// resembles reports whether a word beside part of somebody's name can be taken for another part of it.
// "Harper" is not "Harker", but "Quilfeather" is "Quillfeather", and "Janem" is "Jan".
func resembles(word, listed string) bool {
	const long, maxEnding = 8, 3
	if ending, ok := strings.CutPrefix(word, listed); ok {
		return len(listed) > 2 && utf8.RuneCountInString(ending) <= maxEnding
	}
	n := utf8.RuneCountInString(listed)
	return n >= long && len(word) < 2*len(listed) && levenshtein.ComputeDistance(word, listed) <= n/5
}
