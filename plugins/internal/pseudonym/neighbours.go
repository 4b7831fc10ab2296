package pseudonym

import (
	"strings"
	"unicode"
)

// These describe a piece by its number, which may lie outside the text.

func (s *scan) key(i int) string {
	if i < 0 || i >= len(s.pieces) {
		return ""
	}
	return s.pieces[i].key
}

func (s *scan) gap(i int) string { return gapBefore(s.text, s.pieces, i) }

// joined reports whether a piece and the one before could be words of one name.
func (s *scan) joined(i int) bool {
	return i > 0 && i < len(s.pieces) && link(s.text, s.pieces, i) == " "
}

// neighbour returns the key of a piece, or "" if punctuation stands before the piece at.
func (s *scan) neighbour(i, at int) string {
	if !s.joined(at) {
		return ""
	}
	return s.key(i)
}

func (s *scan) inIdentifier(i int) bool { return s.mode == filePath || s.pieces[i].identifier }

// isSuffix is true of the "s" of "Ana's".
func (s *scan) isSuffix(i int) bool {
	return i > 0 && i < len(s.pieces) && len(s.gap(i)) <= len("’") && strings.ContainsRune("'’‘ʼ`´", firstRune(s.gap(i))) &&
		!strings.Contains(s.gap(i), " ")
}

// isDelimited reports whether a piece touches a slash, a hyphen or a quotation mark.
func (s *scan) isDelimited(i int) bool {
	const signs = `/-"`
	return strings.TrimRight(s.gap(i), signs) != s.gap(i) || strings.TrimLeft(s.gap(i+1), signs) != s.gap(i+1)
}

func (s *scan) hasCapital(i int) bool {
	return s.key(i) != "" && unicode.IsUpper(firstRune(s.pieces[i].of(s.text)))
}

func (s *scan) isShouted(i int) bool {
	return s.hasCapital(i) && !isInitial(s.key(i)) && !strings.ContainsFunc(s.pieces[i].of(s.text), unicode.IsLower)
}

func (s *scan) opensSentence(i int) bool {
	return i == 0 || !s.joined(i) && strings.ContainsAny(s.gap(i), `.!?…:"“„«‘'(¿¡—–-*>]`) || strings.Contains(s.gap(i), "\n")
}

// opensClause includes what follows a comma, where transcribers put a capital for reported speech.
func (s *scan) opensClause(i int) bool { return s.opensSentence(i) || strings.Contains(s.gap(i), ",") }

// isOtherName reports whether a piece looks like a word of a name that the map does not list, and is joined at the piece at.
func (s *scan) isOtherName(i, at int) bool {
	v, word := vocabulary(), s.neighbour(i, at)
	if word == "" || !s.hasCapital(i) || s.isShouted(i) && s.mode == prose || s.pieces[i].identifier || s.pieces[i].start < s.copied {
		return false
	}
	if v.titles[word] || v.pronouns[word] || v.articles[word] || v.beforeName[word] || v.roles[word] || v.months[word] || v.weekdays[word] {
		return false
	}
	if f := s.forms[word]; f != nil && f.given && f.rank == part && i == at {
		return false // the next in a list
	}
	return !isInitial(word) && (s.mode == speaker || !s.opensClause(i))
}

// isIntroduced reports whether the words before a piece are those that a name follows: "thanks", "spoke to".
func (s *scan) isIntroduced(i int) bool {
	v := vocabulary()
	if i == 0 || s.opensSentence(i) {
		return false
	}
	return v.greetings[s.key(i-1)] || s.joined(i) && (v.beforeName[s.key(i-1)] || v.beforeName[s.key(i-2)+"_"+s.key(i-1)])
}

// isInDate reports whether the name of a month stands as one: "5 May", "in May", "April or May".
func (s *scan) isInDate(i int) bool {
	v, before := vocabulary(), s.neighbour(i-1, i)
	return startsWithDigit(before) || startsWithDigit(s.neighbour(i+1, i+1)) && s.gap(i+1) != "" || v.beforeMonth[before] ||
		v.months[s.key(i-1)] || v.months[s.key(i-2)] || v.months[s.key(i+1)] || v.months[s.key(i+2)]
}

// isAmongEnglish reports whether a word beside a piece, or next but one, is plainly English.
func (s *scan) isAmongEnglish(i int) bool {
	english := vocabulary().english
	return english[s.key(i-2)] || english[s.key(i-1)] || english[s.key(i+1)] || english[s.key(i+2)]
}

// followedBy reports whether the characters after a piece start with one of the words, in a script without spaces.
func (s *scan) followedBy(i int, words set) bool {
	const maxCharacters = 3
	word := ""
	for next := i + 1; next <= i+maxCharacters && s.joined(next); next++ {
		if word += s.key(next); words[word] {
			return true
		}
	}
	return false
}

func startsWithDigit(s string) bool { return unicode.IsDigit(firstRune(s)) }
