package quote

import (
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

// creditMarks come between a quotation and the name after it.
const creditMarks = "([（［【-–—―~"

// attribute gives each quotation the speakers that the text names for it.
func (r *reading) attribute(all []Quotation) {
	credited := make([]bool, len(r.Words)+1) // the words that name an earlier quotation's speaker
	for n, m := range r.spans {
		q := &all[n]
		after, end := r.namedAfter(m.outer.End, q.IsShort())
		before, announced := r.namedBefore(r.WordFrom(m.outer.Start), credited)
		if announced && !r.Is(r.WordFrom(m.outer.Start)-1, prose.Article) || len(after) == 0 && !q.IsShort() {
			q.Speakers = before
		}
		for _, speaker := range after {
			if !slices.Contains(q.Speakers, speaker) {
				q.Speakers = append(q.Speakers, speaker)
			}
		}
		for i := r.WordFrom(m.outer.End); i < end; i++ {
			credited[i] = true
		}
		if n > 0 && len(after) > 1 && len(all[n-1].Speakers) == 0 { // “One” and “two” (P1, P2)
			all[n-1].Speakers = q.Speakers
		}
	}
}

// namedAfter returns the speakers in "(P1, a nurse)", "— P1" or ", said P1" at a byte, and the index after them.
func (r *reading) namedAfter(offset int, short bool) (speakers []Speaker, end int) {
	const longest = 12
	i := r.WordFrom(offset)
	if i == len(r.Words) || r.quoted[i] {
		return nil, i
	}
	gap := r.Raw[offset:r.Words[i].Start]
	if strings.ContainsAny(gap, "([（［【") {
		for end = i; end < min(i+longest, len(r.Words)) && !r.quoted[end]; {
			if end > i && strings.ContainsAny(r.Gap(end), ")]）］】") {
				break
			}
			name, after := r.nameAt(end, end == i && !short)
			if name.Name != "" && (!name.Guessed || strings.TrimSpace(r.Gap(after)) != "") && !r.afterBystander(end) {
				speakers = append(speakers, name)
			}
			end = max(after, end+1)
		}
		return speakers, end
	}
	dashed := strings.ContainsAny(gap, creditMarks)
	if r.Words[i].Key == "~" {
		i, dashed = i+1, true
	}
	if !dashed && strings.ContainsAny(gap, ".!?;。\n") {
		return nil, i
	}
	// Only "said", "according to" or a particle may stand before the name.
	lead := i
	for i < lead+nearby && r.In(i, prose.Said|prose.Remarked|prose.According|prose.Quotative) {
		i++
	}
	name, end := r.nameAt(i, !short || i > lead)
	if name.Name == "" {
		return nil, lead
	}
	alone := r.Break(end) != prose.NoBreak && !r.quoted[end]
	verb := r.Index(end, r.Ahead(end, prose.Pause, nearby), prose.Said|prose.Remarked)
	// In “One.” P2 said “two”, P2 belongs to the second.
	speaks := verb >= 0 && (r.Break(lead) != prose.Stop && r.Break(lead) != prose.NoBreak || r.endsSoon(verb)) && !r.quotesSoon(verb)
	if speaks || alone && dashed || (i > lead || alone && !name.Guessed) && !r.quotesSoon(end-1) {
		return []Speaker{name}, end
	}
	return nil, lead
}

func (r *reading) endsSoon(i int) bool {
	return r.Break(r.Ahead(i+1, prose.Pause, nearby)) != prose.NoBreak
}

// quotesSoon reports whether another quotation follows word i in its sentence.
func (r *reading) quotesSoon(i int) bool {
	end := min(r.Ahead(i+1, prose.Stop, nearby+1), len(r.Words))
	return i+1 < end && slices.Contains(r.quoted[i+1:end], true)
}

func (r *reading) afterAccording(i int) bool {
	return r.In(i-1, prose.According) && r.In(i-2, prose.According)
}

func (r *reading) afterBystander(i int) bool {
	return r.Break(i) == prose.NoBreak && r.In(i-1, prose.Bystander) &&
		!r.afterAccording(i)
}

// namedBefore returns the subject nearest before the quotation at word i, and whether the text says that they spoke.
func (r *reading) namedBefore(i int, credited []bool) (speakers []Speaker, announced bool) {
	// A full stop within an earlier quotation, or just before a block quote, does not end the sentence.
	start := i - 1
	for start > 0 && start > i-maxClause &&
		(r.Break(start) != prose.Stop || r.quoted[start] || r.quoted[start-1] && r.Is(start, prose.And)) {
		start--
	}
	if i == 0 || r.Break(i) == prose.Stop && !strings.ContainsAny(r.Gap(i), ":：") && !r.Is(i-1, prose.Said) {
		return nil, false
	}
	if r.Index(start, i, prose.ThirdPerson) >= 0 && start > 0 {
		start = r.Back(start-1, prose.Stop, maxClause)
	}
	last := -1 // the index after the last name
	for j := start; j < i; j++ {
		if r.quoted[j] || credited[j] {
			continue
		}
		name, end := r.nameAt(j, true)
		if name.Guessed && !r.speaksAt(j, end) {
			continue
		}
		switch {
		case name.Name != "" && r.afterBystander(j):
		case name.Name != "" && len(speakers) > 0 && r.listed(last, j):
			speakers, last = append(speakers, name), end
		case name.Name != "":
			speakers, last, announced = []Speaker{name}, end, r.In(j-1, prose.According) || end == i
		case r.Is(j, prose.Someone) && j != last:
			speakers = nil
		case r.Is(j, prose.Said|prose.Remarked):
			announced = true
		}
		j = max(j, end-1)
	}
	return speakers, announced && len(speakers) > 0
}

// listed reports whether the name at word i goes on from one that ended before word last: "P1, P2 and P3".
func (r *reading) listed(last, i int) bool {
	return i == last && !r.In(last-2, prose.Preposition) || i == last+1 && r.Is(last, prose.And|prose.Or)
}

// speaksAt reports whether the words from i up to end are said to speak: "Maria said", "Maria, a nurse, said", "according to Maria".
func (r *reading) speaksAt(i, end int) bool {
	if r.Break(end) == prose.Pause && !r.quoted[end] && (r.Break(i) != prose.Stop || end > i+1 || r.At(end).Key == "a") {
		end = r.Ahead(end+1, prose.Pause, 2*nearby)
	}
	return r.Is(end, prose.Said|prose.Remarked) && !r.quoted[end] || r.afterAccording(i)
}
