package main

import (
	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// stateAfter is the state in which each kind of event leaves its step.
var stateAfter = map[string]StepState{
	"dispatch": StepStateDispatched, "gate": StepStateGated, "error": StepStateFailed, "handoff": StepStateHandedOff,
}

func eventsOf(p Plan) sdk.Query {
	return sdk.Query{Scope: p.ProjectID, Where: sdk.Where{"planId": p.PlanID}}
}

func statesOf(call *sdk.Call, p Plan) (steps []StepStatus, err error) {
	all, err := Events.All(call, eventsOf(p))
	last := map[string]Event{}
	for _, e := range all {
		last[e.StepID] = e
	}
	for _, s := range p.Steps {
		state := StepStatus{StepID: s.StepID, Role: s.Role, State: StepStatePlanned}
		if e, begun := last[s.StepID]; begun {
			if state.State = stateAfter[e.Kind]; e.Attempt != nil {
				state.Attempts = *e.Attempt
			}
		}
		steps = append(steps, state)
	}
	return steps, err
}

func status(call *sdk.Call, in SdOrchestrationStatusInput) (SdOrchestrationStatusOutput, error) {
	out := SdOrchestrationStatusOutput{ProtocolVersion: protocolVersion, Capabilities: capabilities}
	if in.ProjectID == "" && in.PlanID == "" {
		return out, nil
	}
	if _, err := engagement.FindProject(call, in.ProjectID); err != nil {
		return out, err
	}
	all, err := Plans.All(call, sdk.Query{Scope: in.ProjectID, Fields: []string{"planId"}})
	if err != nil || len(all) == 0 && in.PlanID == "" {
		return out, err
	}
	for _, p := range all {
		out.PlanIDs = append(out.PlanIDs, p.PlanID)
	}
	p, err := findPlan(call, in.ProjectID, in.PlanID)
	if out.Plan = &p; err == nil {
		out.Steps, err = statesOf(call, p)
	}
	if err != nil {
		return out, err
	}
	events, paging, err := engagement.Page(call, Events, eventsOf(p), engagement.PageRequest{Limit: in.Limit, Cursor: in.Cursor})
	out.Events, out.Total, out.NextCursor = events, paging.Total, paging.NextCursor
	return out, err
}
