package main

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

func getCapability(call *sdk.Call, in GetCapabilityInput) (out GetCapabilityOutput, err error) {
	id, topic := strings.TrimSpace(in.ID), strings.TrimSpace(in.Topic)
	if id == "" && topic == "" {
		return out, sdk.Invalid("id|topic", "Give an id, such as C-01, or a topic.")
	}
	ledger, err := loadLedger(call)
	if err != nil {
		return out, err
	}
	out.Source, out.ClaimsContract, out.MeasuredAgainst = ledger.Path, ledger.Contract, ledger.MeasuredAgainst
	out.MeasurementAgeDays = ledger.measurement.ageDays()
	var found []*entry
	if id != "" {
		out.Query.ID = &id
		found, err = ledger.find(id)
	} else {
		out.Query.Topic = &topic
		found, out.Terms, err = ledger.byTopic(call, topic)
	}
	if err != nil {
		return out, err
	}
	shown := found[:min(len(found), in.Limit, maxMatches)]
	known, err := ledger.examine(call, shown)
	out.Matches, out.Listing = list(ledger, found, in.Limit, func(e *entry) json.RawMessage { return ledger.describe(e, known) })
	out.Note = capabilityNote(shown, out.MeasurementAgeDays)
	return out, err
}

func (l *ledger) find(id string) ([]*entry, error) {
	if e := l.byID[strings.ToUpper(id)]; e != nil {
		return []*entry{e}, nil
	}
	entity, known := "capability", []string{}
	if strings.HasPrefix(strings.ToUpper(id), "L-") {
		entity = "limitation"
	}
	for _, e := range l.entries[:min(len(l.entries), 100)] {
		known = append(known, e.id)
	}
	return nil, sdk.NotFound(entity, id, "%s has no entry %q. Search by topic, or use one of its ids: %s.", l.Path, id, strings.Join(known, ", "))
}

func capabilityNote(shown []*entry, ageDays *int) string {
	if len(shown) == 0 {
		return "The ledger claims nothing on this topic, so do not claim it for the product."
	}
	note := "State each claim with its limitation; frameworkLimitations hold as well."
	if slices.ContainsFunc(shown, func(e *entry) bool { return e.shown.missing }) {
		note += " Some cited files do not exist (missingEvidence), so those entries cannot be checked here."
	}
	if slices.ContainsFunc(shown, func(e *entry) bool { return e.shown.changed }) {
		note += " Some cited files changed after the ledger was measured (changedEvidence), so those entries may no longer hold."
	}
	if ageDays == nil {
		return note + " The ledger does not say when it was measured."
	}
	return note + " Days since the ledger was measured: " + strconv.Itoa(*ageDays) + "."
}
