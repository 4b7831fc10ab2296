package main

import (
	"encoding/json"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

// ledger is the claims ledger, with all that follows from it alone. It is kept until the file changes.
type ledger struct {
	*sdk.Claims
	entries     []*entry
	byID        map[string]*entry     // in capitals
	citing      map[string]*sdk.Claim // the first that cites each job, by its id in capitals
	files       map[string]*citedFile // by path
	measurement measurement
	standing    json.RawMessage // every reply carries these, so they are encoded once
	topics      *topics         // made at the first topic
}

// entry is a claim or a standing limitation of the ledger.
type entry struct {
	id         string
	evidence   sdk.ClaimEvidence
	cited      []citation
	claim      *sdk.Claim
	limitation *sdk.StandingLimitation
	shown      description // the last one
}

var lastLedger = &ledger{Claims: &sdk.Claims{}}

func loadLedger(call *sdk.Call) (*ledger, error) {
	claims, err := call.Ledger.Get()
	if err != nil || claims.Hash == lastLedger.Hash {
		return lastLedger, err
	}
	l := &ledger{Claims: claims, byID: map[string]*entry{}, files: map[string]*citedFile{}, citing: map[string]*sdk.Claim{}, measurement: measurementOf(claims)}
	for _, c := range claims.Claims {
		l.add(&entry{id: c.ID, evidence: c.Evidence, claim: &c})
	}
	var all []StandingLimitation
	for _, limitation := range claims.Limitations {
		l.add(&entry{id: limitation.ID, evidence: limitation.Evidence, limitation: &limitation})
		all = append(all, l.standingOf(limitation))
	}
	l.standing, lastLedger = encode(all), l
	return l, nil
}

func (l *ledger) add(e *entry) {
	l.cite(e, e.evidence.Tests, false)
	l.cite(e, e.evidence.Docs, true)
	if l.byID[strings.ToUpper(e.id)] == nil {
		l.byID[strings.ToUpper(e.id)] = e
	}
	for _, id := range e.evidence.Jobs {
		if l.citing[strings.ToUpper(id)] == nil {
			l.citing[strings.ToUpper(id)] = e.claim
		}
	}
	l.entries = append(l.entries, e)
}
