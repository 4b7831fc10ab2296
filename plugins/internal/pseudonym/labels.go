package pseudonym

import (
	"strings"
	"unicode/utf8"
)

// looksLikeName reports whether a speaker's label is more than a role or a code, such as "Interviewer" or "P1".
func looksLikeName(label string) bool {
	for _, p := range piecesOf(label) {
		if startsWithDigit(p.key) || vocabulary().roles[p.key] {
			return false
		}
	}
	return len(squash(label)) > 2 && !vocabulary().roles[squash(label)]
}

// IsFullName reports whether a speaker's label is unlikely to be two people's, as "P1", "Speaker 2" or a first name may be.
func IsFullName(label string) bool {
	if strings.Contains(label, "@") || strings.HasPrefix(label, "[email ") || strings.HasPrefix(label, "[phone ") {
		return true
	}
	words := wordsOf(label)
	if len(words) == 0 || !looksLikeName(strings.Join(words, " ")) {
		return false
	}
	length := func(word string) int { return utf8.RuneCountInString(squash(word)) }
	if classOf(firstRune(words[0])) == unspaced {
		return len(words) > 1 || length(words[0]) > 2
	}
	return len(words) > 1 && length(words[0]) > 1 && length(words[len(words)-1]) > 1
}
