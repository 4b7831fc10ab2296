package quote

import "github.com/proviso-mcp/proviso/plugins/internal/prose"

// splice judges an ellipsis that skips the words from i up to end. If it crosses from one clause
// to another, neither may be left as a half, or they read as one statement that nobody made.
func (s *Source) splice(i, end int) *fault {
	crossed := s.crossing(i, end)
	if crossed == prose.NoBreak || s.Break(i) != prose.Stop && s.skip(i, prose.Aside) >= end {
		return nil
	}
	kept := s.clauseAt(i - 1)
	finished := s.endsClause(i) || s.Gap(i) == ". " ||
		s.hasSubject(i) && s.unpunctuated(i) && !s.Is(i-1, prose.Embedding|prose.That) ||
		s.Is(i, prose.Preposition) && i-max(kept.start, s.governor[i]) >= nearby && !s.Is(i-1, prose.Auxiliary)
	if crossed == prose.Stop && s.Break(i) != prose.Stop && s.Is(i-1, prose.Auxiliary|prose.Embedding|prose.Negation) {
		finished = false
	}
	start := end
	if s.Is(end-1, prose.Article) && s.Break(end) == prose.NoBreak {
		start--
	}
	begun := s.startsClause(start) || s.Gap(start) == ". " ||
		s.hasSubject(start) && (s.unpunctuated(start) || s.Is(start, prose.Subject))
	if crossed == prose.Pause {
		begun = begun || s.Is(end, prose.Preposition)
	} else if s.Break(i) != prose.Stop && s.Break(start) != prose.Stop && s.Is(end, prose.Auxiliary) {
		begun = false // it would lend its verb to the subject before the ellipsis
	}
	const reason = "joins halves of different sentences or clauses"
	switch {
	case !finished:
		return &fault{reason, stretch{i - 1, max(kept.end, i+1)}}
	case !begun:
		return &fault{reason, stretch{min(s.clauseAt(end).start, end-1), end + 1}}
	}
	return nil
}

// crossing returns Stop if a new sentence or a joined clause starts between two words, and Pause if one may.
func (s *Source) crossing(i, end int) (crossed prose.Break) {
	for j := i; j <= end; j++ {
		switch {
		case s.Break(j) == prose.Stop, s.joins(j), s.ended(j):
			return prose.Stop
		case s.filler[j], s.filler[j-1] && !s.hasSubject(j):
		case s.Break(j) == prose.Pause, s.Gap(j) == prose.Cut:
			crossed = prose.Pause
		case j < end && j > i && s.Is(j, prose.Auxiliary|prose.Subject) && !s.Is(i, prose.That) && s.hasVerb(i):
			crossed = prose.Pause
		case j < end && s.Is(j, prose.Preposition) && s.Is(i-1, prose.Auxiliary) &&
			!s.Is(i, prose.Preposition) && !s.Is(end, prose.Preposition):
			// "It is [too slow to be] useful"
			crossed = prose.Pause
		}
	}
	return crossed
}

// hasVerb reports whether the clause already has a verb before word i.
func (s *Source) hasVerb(i int) bool {
	return s.Index(s.clauseAt(i-1).start, i, prose.Auxiliary|prose.Verb|prose.Subject) >= 0
}
