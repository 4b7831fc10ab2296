package main

import (
	"fmt"
	"slices"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

var defaultSteps = []Step{
	{Role: "researcher", Task: "Gather the evidence."}, {Role: "mapper", Task: "Make the artifact."},
	{Role: "critic", Task: "Review it."}, {Role: "presenter", Task: "Export and present it."},
}

func makePlan(call *sdk.Call, in SdOrchestrationPlanInput) (out SdOrchestrationPlanOutput, err error) {
	if err := requireOnlyRecords(in.Capabilities); err != nil {
		return out, err
	}
	p := Plan{PlanID: engagement.NewID("plan"), ProjectID: in.ProjectID, Goal: in.Goal, CreatedAt: engagement.Now()}
	project, err := engagement.OpenProject(call, p.ProjectID)
	if err == nil {
		p.Phase, _, err = project.Phase(call)
	}
	if err == nil && len(in.Steps) == 0 && project.Pack != "" {
		in.Steps, err = packSteps(call, project.Pack, p.Phase)
	}
	if err != nil {
		return out, err
	}
	if len(in.Steps) == 0 {
		in.Steps = defaultSteps
	}
	for i, s := range in.Steps {
		id := fmt.Sprintf("step-%d", i+1)
		p.Steps = append(p.Steps, PlannedStep{StepID: id, Role: s.Role, Task: s.Task, MethodID: s.MethodID})
	}
	out = SdOrchestrationPlanOutput{ProtocolVersion: protocolVersion, Capabilities: capabilities, Plan: p}
	return out, Plans.Put(call, p)
}

// packSteps returns the steps of a pack's methods for a phase, each method after those that make its inputs.
func packSteps(call *sdk.Call, pack, phase string) (steps []Step, _ error) {
	methods, err := call.Contributions.Methods()
	methods = slices.DeleteFunc(methods, func(m sdk.Method) bool { return m.Plugin != pack || !slices.Contains(m.Phases, phase) })
	ready := func(m sdk.Method) bool {
		return !slices.ContainsFunc(methods, func(other sdk.Method) bool { return m.Inputs[other.OutputKind] != "" })
	}
	for len(methods) > 0 {
		next := max(0, slices.IndexFunc(methods, ready))
		for _, s := range methods[next].Steps {
			steps = append(steps, Step{Role: s.Role, Task: engagement.Clip(s.Instruction, 2000), MethodID: methods[next].ID})
		}
		methods = slices.Delete(methods, next, next+1)
	}
	return steps, err
}

// findPlan returns the plan with an id or, for "", the project's newest.
func findPlan(call *sdk.Call, projectID, planID string) (Plan, error) {
	if planID != "" {
		p, _, err := Plans.Get(call, planID)
		if err == nil && p.ProjectID != projectID {
			err = sdk.NotFound("plan", planID, "The project %q has no plan %q. sd_orchestration_status lists them.", projectID, planID)
		}
		return p, err
	}
	page, err := Plans.List(call, sdk.Query{Scope: projectID, NewestFirst: true, Limit: 1})
	if err != nil {
		return Plan{}, err
	}
	if len(page.Records) == 0 {
		return Plan{}, sdk.NotFound("plan", projectID, "The project %q has no plan. Record one with sd_orchestration_plan.", projectID)
	}
	return page.Records[0], nil
}
