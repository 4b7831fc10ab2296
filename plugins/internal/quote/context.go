package quote

import (
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

// The functions in this file look around a cut for a word that bears on what is kept. Each returns its index, or -1.

// negationAfter finds a negation from word i on that reaches back to the words before it.
func (s *Source) negationAfter(i int) int {
	next := s.skip(i, 0)
	if s.Break(i) == prose.NoBreak {
		// A contraction starts a predicate of its own, so the words before it are only a subject.
		negated := s.active(next, prose.Negation) && !s.Is(next, prose.Auxiliary|joiner|prose.Or)
		if negated && s.Break(next) != prose.Stop && !s.ended(i) && (!s.unpunctuated(i) || s.Is(i-1, prose.Auxiliary|prose.Subject)) {
			return next
		}
	}
	if s.Break(i) != prose.Stop && s.active(next, prose.Trailing) {
		return next
	}
	j := i
	for limit := s.lookAround(i); !s.endsClause(j); j++ {
		if j == i+limit {
			return -1
		}
		if s.Is(j, prose.And) && s.Is(j+1, prose.Final) {
			return -1 // "gut und nicht teuer"
		}
		if s.active(j, prose.Final) || j < i+nearby && s.active(j, prose.Trailing) {
			return j
		}
	}
	if s.Break(j) != prose.Pause || s.joins(j) || s.ended(j) {
		return -1
	}
	// "Dass die App gut ist, glaube ich nicht."
	end := s.Ahead(j+1, prose.Pause, maxClause)
	n := s.Index(j, end, prose.Final)
	if n >= 0 && s.active(n, prose.Final) && s.Break(end) == prose.Stop && s.Index(j, j+2, prose.Embedding) >= 0 {
		return n
	}
	return -1
}

// conditionAfter finds the "if" that a "would" before word i depends on.
func (s *Source) conditionAfter(i int) int {
	clause, limit := s.clauseAt(i-1), s.lookAround(i)
	if s.Break(i) == prose.Stop || s.Index(max(clause.start, i-2*limit), i, prose.Would) < 0 {
		return -1
	}
	end := clause.end
	if s.Break(end) != prose.Stop {
		end = s.skip(end, prose.But) + 2 // "but only if"
	}
	c := s.Index(i, min(end, i+limit, s.Ahead(i, prose.Stop, maxClause)), prose.Condition)
	if c < 0 || !s.active(c, prose.Condition) {
		return -1
	}
	return c
}

// confinementAfter finds the "when" of an "only ... when" that confines the kept words and comes after them.
func (s *Source) confinementAfter(kept stretch) int {
	clause := s.clauseAt(kept.end - 1)
	if s.Is(kept.start, prose.Article) && kept.end-kept.start <= 2 {
		return -1 // they only name a thing
	}
	for only := clause.start; only < clause.end; only++ {
		if when := s.confinedBy(only); when >= kept.end {
			return when
		}
	}
	if s.Break(clause.end) == prose.Stop {
		return -1
	}
	return s.confinedBy(s.skip(clause.end, prose.But)) // "but only when"
}

// conditionBefore finds the "if" that a "would" in the clause of word i depends on.
func (s *Source) conditionBefore(i int) int {
	clause := s.clauseAt(i)
	if s.Is(clause.start, prose.But|prose.Because) || s.Index(clause.start, min(clause.end, i+nearby), prose.Would) < 0 {
		return -1
	}
	for c, start := i-1, s.Back(i, prose.Stop, runOn); c >= start; c-- {
		if s.active(c, prose.Condition) && s.startsClause(c) && s.skip(s.reach(c), prose.And) >= clause.start {
			return c
		}
	}
	return -1
}

// retraction finds a clause that takes back the one before word i: "Just kidding", or a "No" to one's own question.
func (s *Source) retraction(i int) int {
	end := s.clauseAt(i - 1).end
	if r := s.Index(i, end, prose.Retraction); r >= 0 && s.Is(r, prose.Auxiliary) && s.After(r, prose.Retraction) == end {
		return r // "that it is easy is a myth"
	}
	for _, r := range []int{end, s.skip(end, 0)} {
		switch {
		case s.Is(r, prose.Retraction) && s.Break(s.After(r, prose.Retraction)) == prose.Stop && s.governor[i-1] < 0:
			return r
		case s.Is(r, prose.Answer) && s.Is(r, prose.Negation) && strings.ContainsAny(s.Gap(end), "?？") &&
			s.Break(s.After(r, prose.Answer)) != prose.NoBreak:
			return r
		}
	}
	return -1
}

// rejection finds "but she is wrong" after reported words that end before word i.
func (s *Source) rejection(i int) int {
	const within = 12
	reported := s.Index(s.Back(i-1, prose.Stop, runOn), i, prose.Hearsay|prose.Embedding)
	if reported < 0 || s.Is(reported, prose.Said) && s.Is(reported-1, prose.FirstPerson) {
		return -1
	}
	end := s.clauseAt(i - 1).end
	return s.Index(end, min(end+within, s.Ahead(end+1, prose.Stop, within)), prose.Rejection)
}

// contrasted finds the "they said" that reports word i, and the "but" that follows the report.
func (s *Source) contrasted(i int) (hearsay, but int) {
	for h, start := i-1, s.Back(i, prose.Stop, runOn); h >= start; h-- {
		if !s.active(h, prose.Hearsay) {
			continue
		}
		end := s.scope(h, s.After(h, prose.Hearsay), true)
		if but := s.skip(end, 0); end > i && s.Is(but, prose.But) {
			return h, but
		}
	}
	return -1, -1
}
