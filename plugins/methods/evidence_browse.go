package main

import (
	"slices"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/spelling"
	"github.com/proviso-mcp/proviso/sdk"
)

func listEvidence(call *sdk.Call, in SdEvidenceListInput) (out SdEvidenceListOutput, err error) {
	if _, err := engagement.FindProject(call, in.ProjectID); err != nil {
		return out, err
	}
	query := sdk.Query{Scope: in.ProjectID, Search: in.Query, Where: engagement.Filter(map[string]string{
		"state": in.State, "kind": in.Kind, "source": in.Source,
	})}
	for field, name := range map[string]string{"participant": in.Participant, "tags": in.Tag} {
		if name == "" {
			continue
		}
		if query.Where[field], err = anySpelling(call, in.ProjectID, field, name); err != nil {
			return out, err
		}
	}
	records, paging, err := engagement.Page(call, Evidence, query, in.PageRequest)
	if err == nil {
		out.Evidence, err = showEvidence(call, 0, records...)
	}
	for i := range out.Evidence {
		out.Evidence[i].SourceHash = "" // long, and sd_evidence_get has it
	}
	if out.Paging = paging; err != nil || in.Cursor != "" {
		return out, err
	}
	out.Counts, query.Limit = &EvidenceCounts{}, maxValues
	for field, into := range map[string]*[]sdk.Group{"tags": &out.Counts.Tags, "participant": &out.Counts.Participants} {
		counts, err := Evidence.CountBy(call, query, field)
		if err != nil {
			return out, err
		}
		*into = engagement.Leading(spelling.Merge(counts).Groups, call.Budget/10)
	}
	return out, nil
}

// showEvidence gives each body from an offset in characters, as far as a reply has room.
func showEvidence(call *sdk.Call, offset int, evidence ...engagement.Evidence) ([]engagement.Shown, error) {
	shown, err := engagement.Show(call, evidence...)
	for i := range shown {
		e, rest := &shown[i], shown[i].Body
		if offset > 0 {
			characters := []rune(rest)
			if offset >= len(characters) {
				return nil, sdk.Invalid("offset", "offset must be a nextOffset; the body has %d characters.", len(characters))
			}
			rest = string(characters[offset:])
		}
		if e.Body = engagement.Fitting(call, rest); e.Body != rest {
			e.NextOffset = offset + utf8.RuneCountInString(e.Body)
		}
	}
	return shown, err
}

func viewTurn(e engagement.Evidence) NearbyTurn {
	view := NearbyTurn{Interviewer: isContext(e.ID), Speaker: e.Participant, Line: e.Line, Time: e.Time, Text: e.Body}
	if e.State == engagement.Active && !view.Interviewer {
		view.EvidenceID = e.ID
	}
	return view
}

func getEvidence(call *sdk.Call, in SdEvidenceGetInput) (out SdEvidenceGetOutput, err error) {
	e, err := findEvidence(call, in.ProjectID, in.EvidenceID)
	if err != nil {
		return out, err
	}
	shown, err := showEvidence(call, in.Offset, e)
	if err != nil {
		return out, err
	}
	if out.Evidence = shown[0]; e.State != engagement.Active || e.Turn == "" {
		return out, nil
	}
	turn, err := turnByID(call, e, e.Turn)
	if err != nil {
		return out, err
	}
	if turn.ID != e.ID && turn.ID != "" {
		out.Turn = new(viewTurn(turn))
	}
	if out.Before, err = walk(call, turn, in.Context, func(t engagement.Evidence) string { return t.Before }); err != nil {
		return out, err
	}
	slices.Reverse(out.Before)
	out.After, err = walk(call, turn, in.Context, func(t engagement.Evidence) string { return t.After })
	return out, err
}

// turnByID returns a turn of the same project as near, or else the zero value.
func turnByID(call *sdk.Call, near engagement.Evidence, id string) (engagement.Evidence, error) {
	collection := Evidence
	if isContext(id) {
		collection = Context
	}
	turn, _, err := collection.Get(call, id)
	if turn.ProjectID != near.ProjectID {
		return engagement.Evidence{}, err
	}
	return turn, err
}

// walk returns up to n turns, following next from a turn.
func walk(call *sdk.Call, from engagement.Evidence, n int, next func(engagement.Evidence) string) (turns []NearbyTurn, err error) {
	for len(turns) < n && next(from) != "" {
		if from, err = turnByID(call, from, next(from)); err != nil || from.ID == "" {
			break
		}
		turns = append(turns, viewTurn(from))
	}
	return turns, err
}
