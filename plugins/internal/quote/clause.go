package quote

import "github.com/proviso-mcp/proviso/plugins/internal/prose"

// The limits of a search, in words.
const (
	maxClause = 60 // how far anything governs
	nearby    = 3  // how far a hedge does
	// runOn words with no punctuation are a machine's transcript, where only words show where a clause ends.
	runOn = 25
)

const joiner = prose.And | prose.But | prose.Because

// analyse finds the fillers, and what governs each word.
func (s *Source) analyse() {
	if s.governor != nil {
		return
	}
	s.Classify()
	s.filler, s.governor = make([]bool, len(s.Words)+1), make([]int, len(s.Words)+1)
	for i := range s.governor {
		s.governor[i] = -1
		end := s.After(i, prose.Filler|prose.Aside)
		if s.Is(i, prose.Filler) || s.Is(i, prose.Aside) && s.Break(i) != prose.NoBreak && s.Break(end) != prose.NoBreak {
			for j := i; j < end; j++ {
				s.filler[j] = true
			}
		}
	}
	for i := range s.Words {
		for j, end := i+1, s.reach(i); j < end; j++ {
			s.governor[j] = i
		}
	}
}

// active reports whether word i is of the classes, and means it: not in an idiom, and not as a mere answer.
func (s *Source) active(i int, classes prose.Class) bool {
	return s.Is(i, classes) && !s.In(i, prose.Idiom) && !s.filler[i] && !s.answers(i)
}

// answers reports whether word i is part of a "no" or an "I don't know" that stands alone.
func (s *Source) answers(i int) bool {
	if !s.In(i, prose.Answer) {
		return false
	}
	start := i
	for !s.Is(start, prose.Answer) {
		start--
	}
	end := s.After(start, prose.Answer)
	phrase := end > start+1
	switch {
	case s.Break(end) == prose.Stop:
		return phrase || s.startsClause(start)
	case phrase && s.Is(end, prose.That|prose.Condition|prose.Doubt) && !s.Is(end, prose.Subject):
		return false
	case s.Break(end) == prose.Pause:
		return phrase || s.startsClause(start) || s.Is(start-1, prose.Hearsay|prose.Said) || s.Is(end, prose.Subject)
	}
	if phrase && s.Is(end-1, prose.Embedding) { // "not sure I like it" is one statement
		return s.At(end-1).Key == "know" && s.Is(end, prose.Subject) && (s.Is(end, prose.FirstPerson) || s.unpunctuated(i))
	}
	return s.Is(end, prose.Subject) || s.At(end).Key == s.At(start).Key
}

// hasSubject reports whether a subject and its verb start at word i.
func (s *Source) hasSubject(i int) bool {
	if !s.Is(i, prose.Article) {
		return s.Is(i, prose.Subject)
	}
	for j := i + 1; j <= i+4 && s.Break(j) == prose.NoBreak && !s.Is(j, prose.Subject|prose.That|joiner); j++ {
		if j > i+1 && s.Is(j, prose.Auxiliary|prose.Verb) {
			return true
		}
	}
	return s.Is(i, prose.Subject)
}

// joins reports whether word i is a conjunction that starts a clause.
func (s *Source) joins(i int) bool {
	if !s.Is(i, joiner) || s.In(i, prose.Idiom|prose.Hedge) {
		return false
	}
	next := s.skip(s.After(i, joiner), prose.And)
	return !s.Is(i, prose.And) || s.hasSubject(next) || s.Is(next, prose.Auxiliary|prose.Condition) ||
		s.Break(i) == prose.Pause && !s.filler[max(i-1, 0)]
}

// skip returns the first index from i on that is neither a filler nor of the classes, within the sentence.
func (s *Source) skip(i int, classes prose.Class) int {
	for stop := i + maxClause; i < stop && i < len(s.Words) && (s.filler[i] || s.In(i, classes)); {
		if i++; s.Break(i) == prose.Stop {
			break
		}
	}
	return i
}

// ended reports whether word i follows a word that closes its clause.
func (s *Source) ended(i int) bool { return s.In(i-1, prose.Ending) && s.After(i-1, prose.Ending) == i }

// startsClause reports whether only fillers and conjunctions stand between word i and the start of a clause.
func (s *Source) startsClause(i int) bool {
	for stop := i - maxClause; i > stop && s.Break(i) == prose.NoBreak && !s.joins(i) && !s.ended(i); i-- {
		if !s.filler[i-1] && !s.In(i-1, joiner|prose.Aside|prose.Answer) {
			return false
		}
	}
	return true
}

// endsClause reports whether a clause ends before word i.
func (s *Source) endsClause(i int) bool {
	return s.Break(i) != prose.NoBreak || s.joins(i) || s.ended(i)
}

// clauseAt returns the clause that holds word i.
func (s *Source) clauseAt(i int) stretch {
	at := stretch{i, i + 1}
	for at.start > i-maxClause && !s.endsClause(at.start) {
		at.start--
	}
	for at.end < i+maxClause && !s.endsClause(at.end) {
		at.end++
	}
	return at
}

// lookAround returns how many words from word i may still be in its clause.
func (s *Source) lookAround(i int) int {
	if s.unpunctuated(i) {
		return 5
	}
	return runOn
}

// unpunctuated reports whether word i stands in a run of words that nobody has punctuated.
func (s *Source) unpunctuated(i int) bool {
	start, end := s.Back(i, prose.Pause, runOn), s.Ahead(i+1, prose.Pause, runOn)
	if prose.IsUnspaced(prose.FirstRune(s.At(i).Key)) {
		return false
	}
	return end-start >= runOn || start == 0 && end == len(s.Words) && s.Gap(end) == ""
}
