package main

import (
	"fmt"
	"slices"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

func getMethod(call *sdk.Call, in SdMethodGetInput) (SdMethodGetOutput, error) {
	method, err := call.Contributions.Method(in.MethodID)
	return SdMethodGetOutput{Method: method}, err
}

// weigh compares some evidence with what a method expects.
func weigh(method sdk.Method, items, sources int) Sufficiency {
	s := Sufficiency{Sufficient: items >= method.Evidence.Items && sources >= method.Evidence.Sources, Items: items, Sources: sources}
	verdict := "The evidence is thin"
	if s.Sufficient {
		verdict = "There is enough evidence"
	}
	s.Note = fmt.Sprintf("%s: %s from %s, where the method expects at least %d from %d.",
		verdict, engagement.Counted(items, "piece"), engagement.Counted(sources, "source"), method.Evidence.Items, method.Evidence.Sources)
	return s
}

// countEvidence counts a project's evidence. Participants who share a file count as a source each.
func countEvidence(call *sdk.Call, projectID string) (items, sources int, err error) {
	query := activeEvidence(projectID)
	query.Limit = 1
	counts, err := Evidence.CountBy(call, query, "source")
	if err != nil {
		return 0, 0, err
	}
	people, err := engagement.CountParticipants(call, projectID)
	return counts.Total, max(counts.Distinct, people.Named()), err
}

func runMethod(call *sdk.Call, in SdMethodRunInput) (out SdMethodRunOutput, err error) {
	if _, err := engagement.FindProject(call, in.ProjectID); err != nil {
		return out, err
	}
	if out.Method.Method, err = call.Contributions.Method(in.MethodID); err != nil {
		return out, err
	}
	states, err := possibleInputs(call, in.ProjectID, out.Method.Method)
	if err != nil {
		return out, err
	}
	items, sources, err := countEvidence(call, in.ProjectID)
	out.ProjectID, out.Method.Sufficiency = in.ProjectID, weigh(out.Method.Method, items, sources)
	out.Next = "Nothing has been done yet. Read the evidence with sd_evidence_list, follow the steps, then call sd_artifact_write."
	if out.Inputs = needsOf(out.Method.Method, states); slices.ContainsFunc(out.Inputs, Need.unmet) {
		out.Next = "It cannot be written yet. First make each of its inputs that has no final artifact, and get it passed."
	} else if len(out.Inputs) > 0 {
		out.Next += " Read its inputs first with sd_artifact_get, and give them as inputs."
	}
	return out, err
}
