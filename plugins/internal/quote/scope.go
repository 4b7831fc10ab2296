package quote

import (
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

// reach returns the index after the last word that word i negates, hedges or makes conditional.
func (s *Source) reach(i int) int {
	const governs = prose.Negation | prose.Doubt | prose.Condition
	switch {
	case s.Is(i, prose.Idiom) && s.opposes(i): // so that "only" is not cut from "not only"
		return s.After(i, prose.Idiom)
	case s.active(i, governs):
		return s.scope(i, s.After(i, governs), s.Is(i, prose.Doubt|prose.Condition))
	case s.active(i, prose.Hedge):
		from := s.After(i, prose.Hedge)
		return min(s.scope(i, from, true), from+nearby)
	case s.confinedBy(i) >= 0:
		return s.confinedBy(i) + 1
	case s.asks(i):
		return s.scope(i, i+1, true)
	}
	return i
}

func (s *Source) opposes(i int) bool { return s.Is(i, prose.Negation|prose.Hedge) }

// confinedBy returns the "when" that completes an "only" at word i, or -1.
func (s *Source) confinedBy(i int) int {
	if !s.active(i, prose.Only) || s.Is(i-1, prose.Article) {
		return -1
	}
	end := s.Ahead(i+1, prose.Pause, 2*s.lookAround(i))
	if s.Break(end) == prose.Pause {
		end++ // German sets a comma before it
	}
	when := s.Index(i+1, end, prose.When|prose.Condition)
	if when < 0 || s.Index(i+1, when, joiner) >= 0 {
		return -1
	}
	return when
}

// asks reports whether word i opens a question.
func (s *Source) asks(i int) bool {
	return s.Is(i, prose.Question) && s.startsClause(i) &&
		strings.ContainsAny(s.Gap(s.Ahead(i+1, prose.Pause, maxClause)), "?？")
}

// A scopeWalk follows a sentence from a governing word, to find where its force ends.
type scopeWalk struct {
	*Source
	loose bool // there is no punctuation to go by

	words     int  // how many have been passed, apart from fillers
	embedded  bool // a verb such as "think" has taken the force into another clause
	verbAt    int  // the count of words at the last such verb, or "that"
	expecting bool // and that clause's subject has yet to come

	paused, hesitated bool // since the last word
}

// scope returns where the force of word g ends. It starts at word from. If opens is set, a whole clause follows g.
func (s *Source) scope(g, from int, opens bool) int {
	// German and Dutch put the verb first: "Ich glaube nicht, ...".
	opens = opens || s.Is(g, prose.Embedding) || s.Is(g, prose.Final) && s.Is(g-1, prose.Embedding)
	w := scopeWalk{Source: s, loose: s.unpunctuated(g), embedded: opens && !s.Is(g, prose.Condition), expecting: opens}
	for i := from; i < from+maxClause; i++ {
		if s.Break(i) == prose.Stop || s.ended(i) {
			return i
		}
		if w.paused = w.paused || s.Break(i) == prose.Pause; s.filler[i] {
			w.hesitated = true
			continue
		}
		if end := w.parenthesis(i); end > i {
			i = end - 1
			continue
		}
		if w.stopsAt(i) {
			return i
		}
		w.pass(i)
	}
	return min(from+maxClause, len(s.Words))
}

// waiting reports whether the last word passed cannot end a statement, as "would not" and "don't think" cannot.
func (w *scopeWalk) waiting() bool {
	return w.words == 0 || w.expecting && w.verbAt == w.words && w.embedded
}

// parenthesis returns the end of a remark at word i that only interrupts: "I would not, as I told her, recommend it".
func (w *scopeWalk) parenthesis(i int) int {
	const longest = 8
	if !w.paused || w.words > 0 || w.Is(i, joiner) {
		return i
	}
	end := w.Ahead(i+1, prose.Pause, longest)
	if w.Break(end) != prose.Pause || w.filler[end] || w.hasSubject(end) || w.Is(end, joiner) {
		return i
	}
	return end
}

func (w *scopeWalk) stopsAt(i int) bool {
	switch {
	case w.joins(i):
		if w.Is(i, prose.But) || w.paused && !w.hesitated {
			return true
		}
		// "not because ...", and "I don't think it is quick and the staff are kind".
		return !w.waiting() && (!w.embedded || w.loose || w.Is(i, prose.Because) || w.Is(w.skip(i, joiner), prose.FirstPerson))
	case w.hasSubject(i) && (w.paused || w.Is(i, prose.Subject) || w.loose):
		if w.paused {
			return !w.expecting || w.verbAt < w.words
		}
		// A subject straight after a negation starts again: "I don't I think it's fine".
		return !w.expecting && (w.loose || w.words == 0 && !w.Is(i-1, prose.Final) && !prose.IsUnspaced(prose.FirstRune(w.At(i).Key)))
	case w.paused:
		return !w.waiting() && (!w.hesitated || w.Is(i, joiner)) && !w.Is(i, prose.That) && !w.listGoesOn(i)
	}
	passed := w.words - w.verbAt
	return w.loose && (passed > 8 || passed >= nearby && (w.hesitated || w.Is(i, joiner|prose.Aside)))
}

// listGoesOn recognises the rest of "not quick, easy or cheap".
func (w *scopeWalk) listGoesOn(i int) bool {
	or := w.Index(i, w.Ahead(i+1, prose.Stop, 6), prose.Or)
	return or >= 0 && w.Index(i, or+2, prose.Subject|prose.Auxiliary|joiner) < 0
}

func (w *scopeWalk) pass(i int) {
	w.paused, w.hesitated = false, false
	w.words++
	switch {
	case w.Is(i, prose.Subject):
		w.expecting = false
	case w.Is(i, prose.Embedding):
		w.embedded, w.expecting, w.verbAt = true, true, w.words
	case w.Is(i, prose.That|prose.Condition|joiner):
		w.expecting = true
		if w.verbAt == w.words-1 {
			w.verbAt++
		}
	case w.words-w.verbAt > nearby:
		w.expecting = false
	}
}
