package corpus

import (
	"cmp"
	"math"
	"slices"
)

// score adds the matches of a page.
func (r *ranking) score(p *page) {
	var pageScore float64
	for i, rest := 0, p.occurrences; i < len(r.terms); i++ {
		count := 0 // its name may hold a term that its text does not
		if len(rest) > 0 && rest[0].term == i {
			count, rest = len(rest[0].positions), rest[1:]
		}
		pageScore += r.scorePage(p, &r.terms[i], count)
	}
	prior := math.Pow(depthDecay, float64(p.edition.Depth))
	if p.edition.Version != "" {
		prior *= oldVersionDecay
	}
	found := r.onPage[:0]
	reading := reading{page: p, rest: slices.Clone(p.occurrences), headed: make([]bool, len(p.sections)*len(p.occurrences))}
	for s, held := range p.held {
		if held {
			score, exact := r.scoreSection(&reading, s)
			if score += pageShare * pageScore; !exact {
				score *= 1 - r.exactShare
			}
			found = append(found, match{p, &p.sections[s], score * prior})
		}
	}
	r.onPage, r.total = found, r.total+len(found)
	for decay := 1.0; len(found) > 0; decay *= repeatDecay {
		best := slices.MaxFunc(found, func(a, b match) int { return cmp.Compare(a.score, b.score) })
		if !r.keep(match{p, best.section, best.score * decay}) {
			break
		}
		found = slices.DeleteFunc(found, func(m match) bool { return m == best })
	}
}

// keep reports whether a match is among the best so far. Of equal ones, the earlier comes first.
func (r *ranking) keep(m match) bool {
	at := len(r.matches)
	for at > 0 && r.matches[at-1].score < m.score {
		at--
	}
	if at == cap(r.matches) {
		return false
	}
	r.matches = slices.Insert(r.matches[:min(len(r.matches), cap(r.matches)-1)], at, m)
	return true
}

func (r *ranking) scorePage(p *page, t *term, count int) float64 {
	frequency := normalised(count, p.index.words(), r.pageLength)
	if slices.Contains(p.index.name, t.Stem) || count > 0 && t.exact != "" && indexOfIdentifier(p.Title+" "+p.Path, t.exact) >= 0 {
		frequency += nameWeight
	}
	return t.pageWeight * saturated(frequency, pageSaturation)
}

// reading goes through the sections of a page in order, and so never searches for a position.
type reading struct {
	*page
	rest   []occurrence // the positions in later sections
	headed []bool       // by section and then by occurrence, whether the term is in its heading
}

// take returns the positions of an occurrence in a section.
func (p *reading) take(i, section int) (own []int32) {
	rest, n := p.rest[i].positions, 0
	for n < len(rest) && rest[n] < p.index.sectionEnds[section] {
		n++
	}
	own, p.rest[i].positions = rest[:n], rest[n:]
	return own
}

// scoreSection also reports whether the section holds an identifier.
func (r *ranking) scoreSection(p *reading, number int) (score float64, exact bool) {
	x, s, width := p.index, &p.sections[number], len(p.rest)
	var previous []int32
	for i, o := range p.occurrences {
		t, own := &r.terms[o.term], p.take(i, number)
		frequency := normalised(len(own), x.wordsOn(s.StartLine, s.EndLine), r.sectionLength)
		if s.Level > 0 && len(own) > 0 && own[0] < x.lines[s.StartLine] {
			p.headed[number*width+i] = true
			frequency += headingWeight
			score += headingBonus * t.weight / float64(x.wordsOn(s.StartLine, s.StartLine))
		}
		for above := s.parent; above >= 0; above = p.sections[above].parent {
			if p.headed[above*width+i] {
				frequency += trailWeight
			}
		}
		score += t.weight * saturated(frequency, sectionSaturation)
		switch {
		case len(own) == 0:
		case t.exact != "":
			score, exact = score+exactBonus*t.weight, true
		case i > 0 && p.occurrences[i-1].term == o.term-1 && follows(previous, own):
			score += phraseBonus * min(t.weight, r.terms[o.term-1].weight)
		}
		previous = own
	}
	return score, exact
}

// follows reports whether some position in second comes soon after one in first.
func follows(first, second []int32) bool {
	return slices.ContainsFunc(first, func(position int32) bool {
		next, _ := slices.BinarySearch(second, position+1)
		return next < len(second) && second[next]-position <= nearness
	})
}
