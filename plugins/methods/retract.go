package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/quote"
	"github.com/proviso-mcp/proviso/sdk"
)

// batch is how many whole records are read or written at a time.
const batch = 200

type retractRequest struct{ ProjectID, EvidenceID, Participant, Source, Reason string }

type retractAnswer struct {
	Retracted int `json:"retracted"`
	remaining
	ReviewAgain []affected `json:"reviewAgain"`
	AlsoIn      []string   `json:"alsoIn"`
	Note        string     `json:"note"`
	EvidenceIDs []string   `json:"evidenceIds"`
}

// retraction is one call of sd_evidence_retract.
type retraction struct {
	retractRequest
	call    *sdk.Call
	doomed  map[string]*engagement.Evidence
	bars    []string
	alsoIn  []string
	similar []string // labels that contain the one asked for, or are contained in it
}

func retract(call *sdk.Call, in retractRequest) (out retractAnswer, err error) {
	r := &retraction{retractRequest: in, call: call, doomed: map[string]*engagement.Evidence{}}
	for _, step := range []func() error{r.choose, r.addCopies, r.erase} {
		if err := step(); err != nil {
			return out, err
		}
	}
	ids := map[string]bool{}
	for id, e := range r.doomed {
		if ids[id] = true; e.State != engagement.Retracted {
			out.Retracted++
		}
	}
	out.EvidenceIDs, out.AlsoIn = slices.Sorted(maps.Keys(ids)), r.alsoIn
	out.Note = "The words have left the store. They are still in these exports and source files, in any backup, and in any conversation that has read them."
	if len(r.similar) > 0 {
		out.Note += " " + engagement.Clip(fmt.Sprintf("These participants were kept, and may be the same person: %q", r.similar), 1000)
	}
	if out.remaining, err = stillHolding(call, in.ProjectID, r.doomed); err != nil {
		return out, err
	}
	out.ReviewAgain, err = citing(call, in.ProjectID, ids)
	for i, a := range out.ReviewAgain {
		out.ReviewAgain[i].Title = r.unlessQuoting(a.Title)
	}
	return out, err
}

// choose finds what was asked for, and the tombstones of the same request made before.
func (r *retraction) choose() error {
	project, err := engagement.FindProject(r.call, r.ProjectID)
	if err != nil {
		return err
	}
	if given := slices.DeleteFunc([]string{r.EvidenceID, r.Participant, r.Source}, func(s string) bool { return s == "" }); len(given) != 1 {
		return sdk.Invalid("evidenceId|participant|source", "Give exactly one of evidenceId, participant and source.")
	}
	if r.EvidenceID != "" {
		e, err := findEvidence(r.call, r.ProjectID, r.EvidenceID)
		r.doomed[e.ID] = &e
		return err
	}
	kind, value, fields := byParticipant, r.Participant, []string{"participant"}
	if r.Source != "" {
		kind, value, fields = bySource, r.Source, []string{"source", "sourcePath"}
	}
	// A map that cannot be read must not stand in the way of a withdrawal.
	if reader, err := newReader(r.call, project); err == nil {
		value, r.Reason = reader.names.Apply(value), reader.names.Apply(r.Reason)
	}
	r.bars = []string{bar(r.ProjectID, kind, value)}
	if err := r.addAll(sdk.Where{"state": engagement.Retracted, "bars": r.bars[0]}); err != nil {
		return err
	}
	return r.chooseBy(kind, value, fields)
}

// chooseBy takes all evidence in which one of the fields has the value, in any letter case.
func (r *retraction) chooseBy(kind, value string, fields []string) error {
	var known []string
	for _, field := range fields {
		counts, err := valuesOf(r.call, r.ProjectID, field)
		if err == nil && counts.Distinct > len(counts.Groups) {
			err = r.addAll(sdk.Where{field: value})
		}
		for _, group := range counts.Groups {
			if known = append(known, group.Value); err == nil && strings.EqualFold(group.Value, value) {
				err = r.addAll(sdk.Where{field: group.Value})
			} else if kind == byParticipant && (quote.Contains(group.Value, value) || quote.Contains(value, group.Value)) {
				r.similar = append(r.similar, group.Value)
			}
		}
		if err != nil {
			return err
		}
	}
	if len(r.doomed) == 0 {
		return sdk.NotFound(kind, value, "No evidence has the %s %q. The project has: %s", kind, value, engagement.Clip(strings.Join(tagged(nil, known[:min(len(known), 50)], nil), ", "), 1000))
	}
	return nil
}

// addAll reads only the records that it does not have, a few at a time: there may be a whole import of them.
func (r *retraction) addAll(where sdk.Where) error {
	listed, err := sdk.Collection[struct{ ID string }](engagement.Evidences).All(r.call, sdk.Query{Scope: r.ProjectID, Where: where, Fields: []string{"id"}})
	if err != nil {
		return err
	}
	var ids []string
	for _, e := range listed {
		if r.doomed[e.ID] == nil {
			ids = append(ids, e.ID)
		}
	}
	for some := range slices.Chunk(ids, batch) {
		found, err := engagement.Evidences.GetAll(r.call, some)
		if err != nil {
			return err
		}
		for i := range found {
			r.doomed[found[i].ID] = &found[i]
		}
	}
	return nil
}

func (r *retraction) erase() error {
	ids, reason, files := slices.Sorted(maps.Keys(r.doomed)), r.unlessQuoting(r.Reason), map[string]bool{}
	for some := range slices.Chunk(ids, batch) {
		tombstones := make([]engagement.Evidence, len(some))
		for i, id := range some {
			tombstones[i], files[r.doomed[id].File] = tombstone(*r.doomed[id], reason, r.bars...), true
		}
		if err := putWithBars(r.call, tombstones); err != nil {
			return err
		}
	}
	for file := range files {
		if err := r.dropQuestions(file); err != nil {
			return err
		}
	}
	return engagement.Evidences.Erase(r.call, ids...)
}

// unlessQuoting keeps the words from coming back through a reason or a title.
func (r *retraction) unlessQuoting(text string) string {
	for _, e := range r.sample() {
		if quote.Contains(text, e.Body) || len(strings.Fields(text)) > 3 && quote.Contains(e.Body, text) {
			return withdrawn
		}
	}
	return text
}

// dropQuestions deletes the interviewer's turns of a file from which no evidence is left.
func (r *retraction) dropQuestions(file string) error {
	query := sdk.Query{Scope: r.ProjectID, Where: sdk.Where{"file": file}, Fields: []string{"id"}}
	questions, err := contextTurns.All(r.call, query)
	if err != nil || len(questions) == 0 {
		return err
	}
	query.Where["state"] = engagement.Active
	active, err := engagement.Evidences.All(r.call, query)
	if err != nil || slices.ContainsFunc(active, func(e engagement.Evidence) bool { return r.doomed[e.ID] == nil }) {
		return err
	}
	ids := make([]string, len(questions))
	for i, q := range questions {
		ids[i] = q.ID
	}
	return contextTurns.Delete(r.call, ids...)
}
