package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/pseudonym"
	"github.com/proviso-mcp/proviso/plugins/internal/quote"
	"github.com/proviso-mcp/proviso/plugins/methods/internal/overlap"
	"github.com/proviso-mcp/proviso/sdk"
)

// batch is how many whole records are read or written at a time.
const batch = 200

// retraction is one call of sd_evidence_retract.
type retraction struct {
	SdEvidenceRetractInput
	*reader
	mapErr  error // why the project's pseudonym map cannot be read
	sources []engagement.Source
	byHand  []engagement.Evidence

	chosen     map[string]*engagement.Evidence // what is to go, and the tombstones of the same request made before
	bars       []string
	oneSource  bool                  // the label may be somebody else's in another file
	name       pseudonym.Map         // takes out the participant's name
	interviews map[string]*interview // by file
	words      overlap.Set           // of the chosen

	answer SdEvidenceRetractOutput
	notes  []string
}

func retract(call *sdk.Call, in SdEvidenceRetractInput) (SdEvidenceRetractOutput, error) {
	r := &retraction{SdEvidenceRetractInput: in, chosen: map[string]*engagement.Evidence{}, interviews: map[string]*interview{}}
	if err := r.open(call); err != nil {
		return SdEvidenceRetractOutput{}, err
	}
	for _, step := range []func() error{
		r.choose, r.addExcerpts, r.addInterviews, r.addCopies, r.addExcerpts, r.takeQuestions, r.scrubEchoes, r.erase, r.nameFiles, r.finish,
	} {
		if err := step(); err != nil {
			return SdEvidenceRetractOutput{}, err
		}
	}
	return r.answer, nil
}

func (r *retraction) open(call *sdk.Call) error {
	project, err := engagement.FindProject(call, r.ProjectID)
	if err != nil {
		return err
	}
	// A map that cannot be read must not stand in the way of a withdrawal.
	if r.reader, r.mapErr = newReader(call, project, ""); r.mapErr != nil {
		r.reader = &reader{call: call, project: project}
	}
	if r.sources, err = Sources.All(call, sdk.Query{Scope: r.ProjectID}); err != nil {
		return err
	}
	r.byHand, err = Evidence.All(call, sdk.Query{Scope: r.ProjectID, Where: sdk.Where{"byHand": true}})
	return err
}

func (r *retraction) notef(format string, args ...any) {
	r.notes = append(r.notes, engagement.Clip(fmt.Sprintf(format, args...), 1000))
}

// fresh returns the chosen records that still have their words, by id.
func (r *retraction) fresh() (fresh []*engagement.Evidence) {
	for _, id := range slices.Sorted(maps.Keys(r.chosen)) {
		if e := r.chosen[id]; e.State != engagement.Retracted {
			fresh = append(fresh, e)
		}
	}
	return fresh
}

// add chooses some records, reading a few at a time: there may be a whole import of them.
func (r *retraction) add(ids ...string) error {
	ids = slices.DeleteFunc(ids, func(id string) bool { return r.chosen[id] != nil })
	for some := range slices.Chunk(ids, batch) {
		found, err := Evidence.GetAll(r.call, some)
		if err != nil {
			return err
		}
		for i := range found {
			r.chosen[found[i].ID] = &found[i]
		}
	}
	return nil
}

func (r *retraction) erase() error {
	ids := slices.Sorted(maps.Keys(r.chosen))
	reason := engagement.Clip(r.name.Apply(r.unlessQuoting(r.names.Apply(r.Reason))), 300)
	for some := range slices.Chunk(ids, batch) {
		tombstones := make([]engagement.Evidence, len(some))
		for i, id := range some {
			tombstones[i] = tombstone(*r.chosen[id], reason, r.barsFor(*r.chosen[id])...)
		}
		if err := putWithBars(r.call, tombstones); err != nil {
			return err
		}
	}
	r.answer.EvidenceIDs, r.answer.Retracted = ids, len(r.fresh())
	return Evidence.Erase(r.call, ids...)
}

// unlessQuoting keeps the words from coming back through a reason or a title.
func (r *retraction) unlessQuoting(text string) string {
	runs, _ := r.words.Runs(text)
	quotes := func(e *engagement.Evidence) bool {
		return len(strings.Fields(e.Body)) > 1 && quote.Contains(text, e.Body) || len(strings.Fields(text)) > 3 && quote.Contains(e.Body, text)
	}
	if len(runs) > 0 || slices.ContainsFunc(r.sample(), quotes) {
		return withdrawn
	}
	return text
}

func (r *retraction) finish() (err error) {
	ids := map[string]bool{}
	for id := range r.chosen {
		ids[id] = true
	}
	r.answer.AlsoIn = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(r.answer.AlsoIn))), func(id string) bool { return ids[id] })
	r.answer.Note = strings.Join(append([]string{
		"The words have left the store. They are still in the files named here, in any backup, and in any conversation that has read them.",
	}, r.notes...), " ")
	r.answer.ReviewAgain, err = citing(r.call, r.ProjectID, ids)
	for i, a := range r.answer.ReviewAgain {
		r.answer.ReviewAgain[i].Title = r.unlessQuoting(a.Title)
	}
	return err
}
