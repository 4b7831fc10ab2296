package main

import (
	"cmp"
	"slices"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// begin completes an event, and returns how its step and those after it stand.
func begin(call *sdk.Call, e *Event) ([]StepStatus, error) {
	if _, err := engagement.OpenProject(call, e.ProjectID); err != nil {
		return nil, err
	}
	p, err := findPlan(call, e.ProjectID, e.PlanID)
	if err != nil {
		return nil, err
	}
	steps, err := statesOf(call, p)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(steps, func(s StepStatus) bool {
		return s.StepID == e.StepID || e.StepID == "" && s.State != StepStateHandedOff
	})
	if i < 0 {
		return nil, sdk.Invalid("stepId", "stepId must be from step-1 to step-%d. It can be left out only while a step has not been handed off.", len(steps))
	}
	e.ID, e.PlanID, e.StepID, e.CreatedAt = engagement.NewID("evt"), p.PlanID, steps[i].StepID, engagement.Now()
	if attempts := steps[i].Attempts; attempts > 0 {
		e.Attempt = &attempts
	}
	return steps[i:], nil
}

func dispatch(call *sdk.Call, in SdOrchestrationDispatchInput) (out SdOrchestrationDispatchOutput, err error) {
	if err := requireOnlyRecords(in.Capabilities); err != nil {
		return out, err
	}
	e := Event{ProjectID: in.ProjectID, PlanID: in.PlanID, StepID: in.StepID, Kind: in.Kind, Note: in.Note}
	steps, err := begin(call, &e)
	switch {
	case err != nil:
		return out, err
	case e.Kind == "dispatch":
		e.To, e.Attempt = steps[0].Role, new(steps[0].Attempts+1)
		out.Next = "No agent was started. Carry out the step with the " + e.To + " prompt, then call sd_orchestration_handoff."
	case e.Note == "":
		return out, sdk.Invalid("note", "A %s needs a note that says what it is.", e.Kind)
	default:
		out.Next = "It is recorded. Dispatch the step again when it can go on."
	}
	out.ProtocolVersion, out.Capabilities, out.Event = protocolVersion, capabilities, e
	return out, Events.Put(call, e)
}

func handOff(call *sdk.Call, in SdOrchestrationHandoffInput) (out SdOrchestrationHandoffOutput, err error) {
	e := Event{ProjectID: in.ProjectID, PlanID: in.PlanID, StepID: in.StepID, Kind: "handoff", To: in.To, Note: in.Note}
	steps, err := begin(call, &e)
	if err != nil {
		return out, err
	}
	e.From, out.Next = steps[0].Role, "That was the plan's last step."
	if len(steps) > 1 {
		e.To, out.Next = cmp.Or(e.To, steps[1].Role), "Dispatch "+steps[1].StepID+"."
	}
	for _, id := range in.ArtifactIDs {
		revision, err := engagement.Latest(call, e.ProjectID, id)
		if err != nil {
			return out, err
		}
		e.Revisions = append(e.Revisions, revision.ID)
	}
	out.ProtocolVersion, out.Capabilities, out.Event = protocolVersion, capabilities, e
	return out, Events.Put(call, e)
}
