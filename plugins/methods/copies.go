package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/quote"
	"github.com/proviso-mcp/proviso/sdk"
)

// mostSearched bounds the searches for copies, from each side.
const mostSearched = 100

// sample returns the first of the chosen records that still have their words.
func (r *retraction) sample() (some []engagement.Evidence) {
	for _, id := range slices.Sorted(maps.Keys(r.doomed)) {
		if e := r.doomed[id]; e.State != engagement.Retracted && len(some) < mostSearched {
			some = append(some, *e)
		}
	}
	return some
}

// addCopies takes in the same words as they stand in other evidence: the turn
// that an excerpt is from, a turn's excerpts, and its wording before a correction.
func (r *retraction) addCopies() error {
	byHand, err := engagement.Evidences.All(r.call, sdk.Query{Scope: r.ProjectID, Where: sdk.Where{"byHand": true}})
	if err != nil {
		return err
	}
	probes := r.sample()
	if len(probes) == mostSearched { // too many to search for each, so search from the other side too
		probes = append(probes[:mostSearched/5], byHand[:min(len(byHand), mostSearched)]...)
	}
	copies := map[string]*engagement.Evidence{}
	for _, probe := range probes {
		if err := r.search(probe, copies); err != nil {
			return err
		}
	}
	maps.Copy(r.doomed, copies)
	for _, e := range byHand {
		if r.doomed[e.ID] != nil && e.Turn != "" {
			if turn, err := turnByID(r.call, e, e.Turn); err != nil {
				return err
			} else if turn.ID != "" {
				r.doomed[turn.ID] = &turn
			}
		}
	}
	for _, e := range byHand {
		if r.doomed[e.Turn] != nil {
			r.doomed[e.ID] = &e
		}
	}
	r.alsoIn = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(r.alsoIn))), func(id string) bool { return r.doomed[id] != nil })
	return nil
}

// search compares a record with those most like it, where one of the two was chosen.
func (r *retraction) search(probe engagement.Evidence, copies map[string]*engagement.Evidence) error {
	alike, err := engagement.Evidences.List(r.call, sdk.Query{Scope: r.ProjectID, Search: probe.Body, Limit: 20})
	for _, hit := range alike.Records {
		chosen, other := probe, hit
		if r.doomed[chosen.ID] == nil {
			chosen, other = hit, probe
		}
		switch {
		case r.doomed[chosen.ID] == nil, r.doomed[other.ID] != nil, other.State == engagement.Retracted:
		case isCopy(chosen, other):
			copies[other.ID] = &other
		case quote.Contains(other.Body, chosen.Body):
			r.alsoIn = append(r.alsoIn, other.ID)
		}
	}
	return err
}

func isCopy(e, other engagement.Evidence) bool {
	standingTurn := func(e engagement.Evidence) bool { return !e.ByHand && e.State == engagement.Active }
	switch {
	case e.Turn != "" && e.Turn == other.Turn:
		return true
	case standingTurn(e) && standingTurn(other) && e.File == other.File:
		return false // two rows with the same words are two pieces of evidence
	case e.Participant != "" && other.Participant != "" && e.Participant != other.Participant:
		return false
	case e.File != "" && e.File == other.File && e.Participant == other.Participant && (e.Line == other.Line || e.Time != "" && e.Time == other.Time):
		return true
	}
	overlap := quote.Contains(other.Body, e.Body) || quote.Contains(e.Body, other.Body)
	sameOrigin := e.Source == other.Source || e.Participant != "" && e.Participant == other.Participant
	// A long quote that was typed in by hand is not there by chance.
	return overlap && (sameOrigin || other.ByHand && !e.ByHand && len(strings.Fields(other.Body)) >= distinctive)
}
