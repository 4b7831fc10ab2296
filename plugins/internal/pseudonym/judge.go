package pseudonym

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A verdict says what a match is, where it stands.
type verdict int

const (
	named    verdict = iota // the listed name
	namesake                // part of it, in what may be somebody else's name
	doubtful                // more likely an ordinary word, or another name
	ordinary
)

func namedIf(condition bool, otherwise verdict) verdict {
	if condition {
		return named
	}
	return otherwise
}

func (s *scan) judge(m match) verdict {
	v, first := vocabulary(), s.pieces[m.first]
	allOrdinary := !slices.ContainsFunc(s.pieces[m.first:m.last+1], func(p piece) bool { return v.isDistinctive(p.key) })
	switch {
	case m.rank == spared:
		return named
	case classOf(firstRune(first.key)) == unspaced:
		return s.judgeUnspaced(m)
	case s.isSuffix(m.last+1) && s.key(m.last+1) == "t", s.isSuffix(m.first) && len(first.key) < 3: // "don't", "we'll"
		return ordinary
	case m.rank == handle:
		return namedIf(s.inIdentifier(m.first) && v.isDistinctive(first.key), ordinary)
	case m.rank == shortened && allOrdinary && !s.hasCapital(m.first) && !s.inIdentifier(m.first):
		return ordinary
	case m.rank == shortened:
		return namedIf(m.last > m.first && !s.isOtherName(m.last+1, m.last+1), doubtful)
	case m.last == m.first:
		return s.judgeWord(m)
	case m.rank == rearranged && allOrdinary && !s.inIdentifier(m.first): // "it was green, will you believe it"
		return namedIf(s.hasCapital(m.first) && s.hasCapital(m.last), ordinary)
	}
	return named
}

// judgeUnspaced has no capitals to go by. Korean has spaces, but joins particles to a name.
func (s *scan) judgeUnspaced(m match) verdict {
	v, isKorean := vocabulary(), unicode.Is(unicode.Hangul, firstRune(s.key(m.first)))
	whole := s.mode != prose && m.first == 0 && m.last == len(s.pieces)-1
	endsWord := s.gap(m.last+1) != "" || !unicode.Is(unicode.Hangul, firstRune(s.key(m.last+1)))
	switch {
	case m.rank <= rearranged && m.last-m.first > 1:
		return named
	case isKorean && s.gap(m.first) == "" && unicode.Is(unicode.Hangul, firstRune(s.key(m.first-1))):
		return ordinary
	case whole, s.followedBy(m.last, v.honorifics):
		return named
	case m.rank == addressed:
		return ordinary
	case isKorean && !endsWord && !s.followedBy(m.last, v.postpositions):
		return doubtful
	}
	return namedIf(v.isDistinctive(fold(s.text[s.pieces[m.first].start:s.pieces[m.last].end])), doubtful)
}

// judgeWord decides on a name, or part of one, that is a single word.
func (s *scan) judgeWord(m match) verdict {
	v, i := vocabulary(), m.first
	word, before, after := s.key(i), s.neighbour(i-1, i), s.neighbour(i+1, i+1)
	isCommon := v.isCommon(word) || m.inflected && v.isCommon(strings.TrimSuffix(word, "s"))
	isWord := isCommon || v.rareWords[word] || v.foreignWords[word] && !s.isAmongEnglish(i) ||
		m.inflected && (utf8.RuneCountInString(word) < 6 || !v.isDistinctive(s.bases[word][0]))
	titled := v.titles[before] && (s.hasCapital(i) || s.hasCapital(i-1) || !v.isCommon(before))
	inOtherName := s.isOtherName(i-1, i) || s.isOtherName(i+1, i+1)
	switch {
	case v.months[word] && s.isInDate(i):
		return ordinary
	case s.inIdentifier(i), s.mode == message && (s.hasCapital(i) || s.isDelimited(i)):
		return named
	case s.mode == speaker && m.given && m.rank == part && s.isOtherName(i+1, i+1) && !s.isShouted(i+1):
		return doubtful
	case s.mode == speaker:
		return namedIf(m.rank != part || !s.isOtherName(i-1, i), namesake)
	case isWord && !titled && (!s.hasCapital(i) || s.isShouted(i) && (s.isShouted(i-1) || s.isShouted(i+1))):
		return s.judgeUncased(i, isCommon)
	case m.entry != nil && s.hasCapital(i+1) && (v.things[after] || v.places[after]) && s.isOtherName(i+1, i+1):
		return doubtful // "Victoria Station"
	case inOtherName && isCommon && !titled:
		return doubtful // "Will Smith"
	case inOtherName:
		return namedIf(m.rank != part, namesake)
	case titled, !isWord, after == "family":
		return named
	case v.articles[before] && (isCommon || !m.given):
		return namedIf(m.entry == nil && m.rank == listed, doubtful) // "the Green party"
	case isCommon && s.opensClause(i):
		return s.judgeOpening(m)
	}
	return named
}

// judgeUncased decides on an ordinary word that has no capital to make it a name.
func (s *scan) judgeUncased(i int, isCommon bool) verdict {
	v := vocabulary()
	before, after := s.neighbour(i-1, i), s.neighbour(i+1, i+1)
	introduced := s.isIntroduced(i)
	switch {
	case v.articles[before], v.pronouns[before] && !introduced:
		return ordinary
	case introduced:
		return namedIf(!isCommon || after == "" || v.afterName[after] || v.speechVerbs[after] || s.isSuffix(i+1), doubtful)
	case v.speechVerbs[after]:
		return namedIf(before == "" || !isCommon || v.afterName[before], doubtful)
	case !isCommon:
		return doubtful
	}
	return ordinary
}

// judgeOpening decides on an ordinary word whose capital may only mark the start of a sentence.
func (s *scan) judgeOpening(m match) verdict {
	v, i := vocabulary(), m.first
	after, isFirstName := s.neighbour(i+1, i+1), m.given && !v.months[s.key(i)]
	if v.adverbs[after] {
		after = s.key(i + 2)
	}
	switch {
	case s.isSuffix(i+1) && s.key(i+1) == "s", v.speechVerbs[after]:
		return named
	case v.pronouns[after], v.articles[after]: // "Will you", "Mark the box"
		return ordinary
	case s.isIntroduced(i), after == "" && m.given:
		return named
	case m.entry == nil && m.rank == listed:
		return namedIf(v.verbs[after], doubtful)
	}
	isVerb := v.verbs[after] || len(after) > 4 && strings.HasSuffix(after, "ed") && !strings.HasSuffix(after, "eed")
	return namedIf(isFirstName && (isVerb || v.afterName[after]), doubtful)
}

// completes reports whether the piece beside part of a name is more of that name.
func (s *scan) completes(m match, i int) bool {
	word, own := s.key(i), s.key(m.first)
	if !s.hasCapital(i) || !s.hasCapital(m.first) || vocabulary().pronouns[word] || vocabulary().articles[word] {
		return false
	}
	return slices.ContainsFunc(m.entry.words, func(listed string) bool {
		return listed != own && (isInitial(word) && strings.HasPrefix(listed, word) || resembles(word, listed))
	})
}
