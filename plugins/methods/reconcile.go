package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/transcript"
	"github.com/proviso-mcp/proviso/sdk"
)

// reconcile makes the store agree with a file as it is now.
func (im *importer) reconcile(s engagement.Source, turns []transcript.Turn, records []engagement.Evidence) (counts importCounts, err error) {
	stored, err := im.storedFrom(s)
	if err != nil {
		return counts, err
	}
	im.progress(60, "Comparing "+s.ShownPath+" with the project")
	var context []engagement.Evidence
	evidence := make([]engagement.Evidence, 0, len(records))
	for i, e := range records {
		old, known := stored[e.ID]
		if old.State == engagement.Retracted || !known && im.barred(e) {
			counts.Withheld++
			turns[i].Text = "" // so that no excerpt is found in it
			continue
		}
		delete(stored, e.ID)
		if e.Tags, err = im.tags.spellAll(slices.Concat(e.Tags, im.Tags)); err != nil {
			return counts, err
		}
		if e.Participant, err = im.participants.spell(e.Participant); err != nil {
			return counts, err
		}
		im.complete(&e, old, records[max(0, i-1)].ID, records[min(i+1, len(records)-1)].ID)
		switch {
		case isContext(e.ID):
			if context = append(context, e); !known {
				counts.Context++
			}
		case old.State == engagement.Active:
			evidence, counts.Unchanged = append(evidence, e), counts.Unchanged+1
		default:
			evidence, counts.Imported = append(evidence, e), counts.Imported+1
		}
	}
	if len(evidence) == 0 && counts.Withheld > 0 {
		context, counts.Context = nil, 0 // the questions of an interview that was withdrawn whole
	}
	left, err := im.settle(stored, turns, records, &counts)
	if err == nil {
		err = contextTurns.Put(im.call, context...)
	}
	if err == nil {
		err = engagement.Evidences.Put(im.call, append(evidence, left...)...)
	}
	return counts, err
}

// storedFrom returns, by id, what the project has from a file.
func (im *importer) storedFrom(s engagement.Source) (map[string]engagement.Evidence, error) {
	query := sdk.Query{Scope: s.ProjectID, Where: sdk.Where{"file": s.ID}}
	context, err := contextTurns.All(im.call, query)
	if err != nil {
		return nil, err
	}
	query.Fields = []string{"id", "state", "tags", "createdAt", "turn", "column"}
	evidence, err := engagement.Evidences.All(im.call, query)
	stored := make(map[string]engagement.Evidence, len(evidence)+len(context))
	for _, e := range slices.Concat(evidence, context) {
		stored[e.ID] = e
	}
	return stored, err
}

func (im *importer) barred(e engagement.Evidence) bool {
	return len(im.bars) > 0 && slices.ContainsFunc(barsMet(e), func(bar string) bool { return im.bars[bar] })
}

// complete gives a turn its neighbours, and what it had or is given beyond the file.
func (im *importer) complete(e *engagement.Evidence, old engagement.Evidence, before, after string) {
	if before != e.ID {
		e.Before = before
	}
	if after != e.ID {
		e.After = after
	}
	if strings.Contains(old.Body, withdrawn) {
		e.Body = old.Body // an interviewer's echo of retracted words stays scrubbed
	}
	e.Kind, e.Tags, e.CreatedAt = cmp.Or(e.Kind, im.Kind), tagged(old.Tags, e.Tags, nil), cmp.Or(old.CreatedAt, e.CreatedAt)
}

// settle deals with the stored records that are not turns of the file now.
// An excerpt is looked for again, and evidence that is gone is superseded.
func (im *importer) settle(left map[string]engagement.Evidence, turns []transcript.Turn, records []engagement.Evidence, counts *importCounts) ([]engagement.Evidence, error) {
	var gone, questions []string
	for _, id := range slices.Sorted(maps.Keys(left)) {
		e, column := left[id], records[0].Column
		switch {
		case isContext(id):
			questions = append(questions, id)
		case e.Column != "" && column != "" && e.Column != column: // another question of the same survey
		case e.State == engagement.Active, e.State == engagement.Superseded && e.Turn != id:
			gone = append(gone, id)
		}
	}
	var changed []engagement.Evidence
	for some := range slices.Chunk(gone, batch) {
		whole, err := engagement.Evidences.GetAll(im.call, some)
		if err != nil {
			return nil, err
		}
		changed = append(changed, whole...)
	}
	for i := range changed {
		e := &changed[i]
		if e.Turn != e.ID {
			if e.Body = im.names.Apply(e.Body); relocate(e, turns, records) {
				continue
			}
		}
		if e.State == engagement.Active {
			e.State, im.superseded[e.ID] = engagement.Superseded, true
			counts.Superseded++
		}
	}
	if len(questions) == 0 {
		return changed, nil
	}
	return changed, contextTurns.Delete(im.call, questions...)
}

// affected is an artifact that rests on evidence which no longer stands.
// One that does so only through its inputs has no EvidenceIDs.
type affected struct {
	ArtifactID  string   `json:"artifactId"`
	Title       string   `json:"title"`
	EvidenceIDs []string `json:"evidenceIds"`
}

func citing(call *sdk.Call, projectID string, ids map[string]bool) (found []affected, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	states, err := engagement.AllCurrent(call, projectID, "")
	for _, s := range states {
		if cited := slices.DeleteFunc(s.RestsOn(), func(id string) bool { return !ids[id] }); len(cited) > 0 {
			found = append(found, affected{s.ArtifactID, s.Title, slices.Compact(slices.Sorted(slices.Values(cited)))})
		}
	}
	direct := found
	for _, s := range states {
		upstream := s.Upstream()
		listed := slices.ContainsFunc(direct, func(a affected) bool { return a.ArtifactID == s.ArtifactID })
		if !listed && slices.ContainsFunc(direct, func(a affected) bool { return upstream[a.ArtifactID] }) {
			found = append(found, affected{ArtifactID: s.ArtifactID, Title: s.Title})
		}
	}
	return found, err
}
