package main

import (
	"encoding/json"
	"slices"

	"github.com/proviso-mcp/proviso/sdk"
)

func (l *ledger) standingOf(of sdk.StandingLimitation) StandingLimitation {
	s := StandingLimitation{ID: of.ID, Kind: "limitation", Headline: of.Headline, Text: of.Text, Source: l.Path}
	s.Evidence.Jtbd, s.Evidence.Docs, s.Evidence.RepoFacts = of.Evidence.Jobs, of.Evidence.Docs, of.Evidence.RepoFacts
	return s
}

// description is an entry as a match. It holds for as long as the entry's files are in the states that it was made from.
type description struct {
	states           []fileState
	known            bool // git could tell which were altered
	encoded          json.RawMessage
	missing, changed bool
}

// describe returns an entry that has just been examined, as a capability or a standing limitation.
func (l *ledger) describe(e *entry, known bool) json.RawMessage {
	same := func(c citation, then fileState) bool { return c.fileState == then }
	if e.shown.encoded != nil && e.shown.known == known && slices.EqualFunc(e.cited, e.shown.states, same) {
		return e.shown.encoded
	}
	missing, changed := e.ofKind(sdk.KindMissing), e.changed()
	if !known {
		changed = nil
	}
	e.shown = description{known: known, missing: len(missing) > 0, changed: len(changed) > 0}
	for _, c := range e.cited {
		e.shown.states = append(e.shown.states, c.fileState)
	}
	if e.claim == nil {
		s := l.standingOf(*e.limitation)
		if e.shown.missing {
			s.MissingEvidence = missing
		}
		if e.shown.changed {
			s.ChangedEvidence = changed
		}
		e.shown.encoded = encode(s)
	} else {
		e.shown.encoded = encode(Capability{
			ID: e.id, Kind: "capability", Claim: e.claim.Text, Limitation: e.claim.Limitation, Evidence: e.evidence,
			MissingEvidence: missing, ChangedEvidence: changed, DocumentResources: e.resources(), Source: l.Path,
		})
	}
	return e.shown.encoded
}
