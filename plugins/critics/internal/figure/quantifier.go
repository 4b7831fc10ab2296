package figure

import "github.com/proviso-mcp/proviso/plugins/internal/prose"

const quantifiers = prose.Most | prose.Every | prose.None

// quantifier reads a share that has no number, such as "most riders". "All" and "no" are as often a rule or a
// scene ("open to all riders", "nobody is at the desk"), so they need the study's participants, or to be a subject.
func (r reader) quantifier(i int) (Figure, int) {
	if !r.Is(i, quantifiers) || r.Is(i-1, prose.Negation) && r.Break(i) == prose.NoBreak || r.In(i, prose.Under|prose.Idiom) {
		return Figure{}, i
	}
	next := r.After(i, quantifiers)
	f, end := r.withUnit(Figure{kind: none}, next)
	if r.Is(i, prose.Most) {
		f.kind = most
	} else if r.Is(i, prose.Every) {
		f.kind = every
	}
	if f.unit.class == 0 && r.Is(next, prose.Label) && r.Break(next) == prose.NoBreak && f.kind != most {
		f.unit, end = unit{class: prose.People}, next+1 // "every patient"
	}
	isShare := false
	switch bare := r.Index(next, end, prose.Of) < 0; {
	case r.Index(next, end, prose.Number) >= 0: // "all three riders" is a count
	case f.kind == every && r.Is(i-1, people) && r.Break(i) == prose.NoBreak && r.opines(next): // "riders all agree"
		f.unit, _ = r.unit(i - 1)
		isShare, end = true, next
	case f.unit.class == 0 || r.Is(i, prose.Anyone) && r.Is(next, prose.Opinion):
		f.unit, end = unit{class: prose.People}, next
		isShare = (r.Is(i, prose.Anyone) || r.opensClause(i) && r.At(i).Key != "no") && r.opines(end)
	case f.kind == most: // but not "the most anxious riders"
		isShare = !bare || r.Is(next, people) || !r.Is(i-1, prose.Article)
	case r.At(end).Key == "will", r.At(end).Key == "must", r.At(end).Key == "should": // a plan or a rule
	case f.unit.class == prose.Participants: // but not "send it to all participants" or "thank all participants"
		isShare = r.opensClause(i) || r.In(i-1, prose.Sample|prose.According) ||
			!r.Is(i-1, prose.Preposition) && !r.opensClause(i-1)
	case r.opensClause(i):
		isShare = r.opines(end) || r.Is(end, prose.Verb) || !bare && f.kind == none || isEastAsian(r.At(i))
	}
	if !isShare {
		return Figure{}, i
	}
	return f, end
}

// opensClause reports whether word i, with any "almost" before it, stands where a subject would.
func (r reader) opensClause(i int) bool {
	if r.In(i-1, prose.About) && r.Break(i) == prose.NoBreak {
		i--
	}
	return r.Break(i) != prose.NoBreak || r.Is(i-1, prose.And|prose.But|prose.That|prose.Because|prose.Embedding)
}

// opines reports whether a verb of opinion is at word i, or follows a word such as "really" or "is".
func (r reader) opines(i int) bool {
	return r.Index(i, r.Ahead(i, prose.Pause, 2), prose.Opinion) >= 0
}

// holdsFor reports whether a quantifier is true of a share.
func (f Figure) holdsFor(share float64) bool {
	slack := 0.0
	if f.bound == prose.About {
		slack = 0.25 // "almost all"
	}
	switch f.kind {
	case most:
		return share > 0.5
	case every:
		return share >= 1-slack
	}
	return share <= slack
}
