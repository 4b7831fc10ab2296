package main

import (
	"cmp"
	"slices"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/sdk"
)

const (
	maxSuperseded = 20
	maxRetired    = 500 // matches to pass over
)

// selection holds each record once, in the order in which it was first found.
type selection struct {
	entries []*entry
	items   map[*entry]*Grounding
	heirs   map[*entry][]*entry
}

func (s *selection) add(e *entry, channel string) *Grounding {
	if s.items[e] == nil {
		s.entries, s.items[e] = append(s.entries, e), &Grounding{}
	}
	p := &s.items[e].Provenance
	p.Channels = withOnce(p.Channels, channel)
	return s.items[e]
}

// match adds a record that the task leads to, or with liveOnly, those that have taken its place.
func (s *selection) match(e *entry, liveOnly bool, why *Evidence) {
	if !liveOnly || e.Standing != status.Retired {
		s.add(e, "keyword").Provenance.Evidence = why
		return
	}
	for _, heir := range e.heirs(s.heirs) {
		if p := &s.add(heir, "supersedes").Provenance; len(p.Superseded) < maxSuperseded {
			p.Superseded = withOnce(p.Superseded, e.ID())
		}
	}
}

func withOnce[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func retrieveGrounding(v visit, in RetrieveGroundingInput) (RetrieveGroundingOutput, error) {
	out := RetrieveGroundingOutput{
		Reply: answered, Task: &in.Task, Scope: in.Scope, LiveOnly: &in.LiveOnly, Items: []Grounding{}, Caveats: v.unread(),
	}
	if err := checkBudget(in.Budget); err != nil {
		return out, err
	}
	wanted, s := min(max(in.TopK, 1), len(v.entries)), &selection{items: map[*entry]*Grounding{}, heirs: map[*entry][]*entry{}}
	file, err := v.inRepository(in.Scope)
	if err != nil {
		return out, err
	}
	named := v.namedIn(in.Task)
	for _, e := range slices.Concat(keep(named, func(e *entry) bool { return e.isHomeOf(file) }), named) {
		s.match(e, in.LiveOnly, nil)
	}
	if file != "" {
		for _, e := range v.covering(file) {
			s.add(e, "scope").Provenance.MatchingEntry = e.scopeOver(file)
		}
	}
	for _, home := range v.homesOf(file) {
		if _, err := v.addMatches(s, in, wanted, homeLabel(home)); err != nil {
			return out, err
		}
	}
	found, err := v.addMatches(s, in, wanted, recordLabel)
	if len(s.entries) == 0 && found.Total > 0 {
		out.Note = "Only retired records match, and no successor was found. Set live_only to false to see them."
	}
	// Other pages, such as an index of the records, only fill what is left.
	if err == nil && len(s.entries) < wanted && found.Unlabelled > 0 {
		found, err = v.addMatches(s, in, wanted, "type "+record.Unknown)
	}
	if err != nil {
		return out, err
	}
	if len(s.entries) == 0 || found.Total > 0 {
		out.Note = cmp.Or(out.Note, v.explain(found))
	}
	chosen, left := s.entries[:min(len(s.entries), wanted)], room(v.Budget)
	kept := left.take(chosen, minExcerpt)
	dates, err := v.datesOf(kept...)
	if err != nil || len(kept) == 0 {
		return out, err
	}
	for _, e := range kept {
		s.items[e].Card = dates.card(e)
		out.Items = append(out.Items, *s.items[e])
	}
	v.addExcerpts(&out, kept, len(chosen))
	return out, nil
}

// addMatches asks for more while retired matches without heirs leave it short.
func (v visit) addMatches(s *selection, in RetrieveGroundingInput, wanted int, labels ...string) (sdk.Ranked, error) {
	for limit := wanted + 3; ; limit *= 4 {
		found, err := v.rank(in.Task, limit, labels...)
		if err != nil {
			return found, err
		}
		for i, m := range found.Documents {
			s.match(v.matched(m), in.LiveOnly, new(v.evidenceFor(found, i)))
		}
		if len(s.entries) >= wanted || limit >= min(found.Total, wanted+maxRetired) {
			return found, nil
		}
	}
}
