package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// factcheck is the gate check that must be there.
const factcheck = "critics.factcheck"

// gate is what stands between a project and its next phase.
type gate struct {
	ProjectID      string        `json:"projectId"`
	Phase          string        `json:"phase"`
	Phases         []string      `json:"phases"`
	NextPhase      string        `json:"nextPhase,omitempty"`
	Ready          bool          `json:"ready"`
	FinalArtifacts []string      `json:"finalArtifacts"`
	Limitation     string        `json:"limitation"`
	Advances       []advanceView `json:"advances"`
	Blockers       []string      `json:"blockers"`
	Advice         []string      `json:"advice"`

	project   engagement.Project
	artifacts []engagement.State
}

type advanceView struct {
	engagement.Advance
	Imported bool `json:"imported,omitempty"`
}

func advancesOf(project engagement.Project, own []engagement.Advance) (all []advanceView) {
	for i, a := range slices.Concat(project.ImportedAdvances, own) {
		all = append(all, advanceView{a, i < len(project.ImportedAdvances)})
	}
	return all
}

func phaseStatus(call *sdk.Call, in inProject) (g gate, err error) {
	g = gate{ProjectID: in.ProjectID, Limitation: engagement.FactcheckLimitation}
	if g.project, err = engagement.FindProject(call, in.ProjectID); err != nil {
		return g, err
	}
	phase, advances, err := g.project.Phase(call)
	if err == nil {
		g.artifacts, err = engagement.AllCurrent(call, in.ProjectID, "")
	}
	if err == nil {
		g.Advice, err = packAdvice(call, g.project)
	}
	if err != nil {
		return g, err
	}
	g.Phase, g.Phases, g.Advances = phase, g.project.Phases, advancesOf(g.project, advances)
	if next := slices.Index(g.Phases, phase) + 1; next < len(g.Phases) {
		g.NextPhase = g.Phases[next]
	} else {
		g.Blockers = append(g.Blockers, "There is no phase after "+phase+".")
	}
	if g.project.Status == engagement.Archived {
		g.Blockers = append(g.Blockers, "The project is archived.")
	}
	for _, a := range g.artifacts {
		if a.Phase == phase && a.Status() == engagement.Final {
			g.FinalArtifacts = append(g.FinalArtifacts, a.ArtifactID)
		}
	}
	if len(g.FinalArtifacts) == 0 {
		g.Blockers = append(g.Blockers, "No artifact written in the "+phase+" phase is final.")
	}
	err = g.runChecks(call)
	g.Ready = len(g.Blockers) == 0
	return g, err
}

// runChecks fails closed: a blocking check that cannot run blocks.
func (g *gate) runChecks(call *sdk.Call) error {
	checks, err := call.Contributions.Checks()
	if !slices.ContainsFunc(checks, func(c sdk.CheckInfo) bool { return c.ID == factcheck }) {
		g.Blockers = append(g.Blockers, "The critics plugin is not mounted, so there can be no factcheck.")
	}
	for _, check := range checks {
		if check.Of != "gate" {
			continue
		}
		findings, err := call.Contributions.CheckGate(check.ID, sdk.GateCheck{ProjectID: g.ProjectID, From: g.Phase, To: g.NextPhase})
		if err != nil {
			findings = []sdk.Finding{{Message: "It could not run. " + err.Error()}}
		}
		into := &g.Advice
		if check.Blocking {
			into = &g.Blockers
		}
		for _, f := range findings {
			*into = append(*into, check.ID+": "+engagement.Sentence(f.Message))
		}
	}
	return err
}

type advanceAnswer struct {
	Status     string `json:"status"`
	Phase      string `json:"phase"`
	From       string `json:"from"`
	To         string `json:"to"`
	ApprovalID string `json:"approvalId"`
	Command    string `json:"command,omitempty"`
	Next       string `json:"next"`
}

func advance(call *sdk.Call, in inProject) (out advanceAnswer, err error) {
	g, err := phaseStatus(call, in)
	if err != nil {
		return out, err
	}
	if !g.Ready {
		return out, sdk.Errorf("GATE_BLOCKED", "The project stays in %s, and nobody was asked. %s", g.Phase, strings.Join(g.Blockers, " "))
	}
	request, err := g.request(call)
	if err != nil {
		return out, err
	}
	approval, err := call.Approval.Request(request)
	out = advanceAnswer{Status: string(approval.Status), Phase: g.Phase, From: g.Phase, To: g.NextPhase, ApprovalID: approval.ID, Command: approval.Command}
	switch approval.Status {
	case sdk.ApprovalPending:
		out.Next = "Ask a person to run this command in their own terminal; do not run it yourself. Change nothing in the project meanwhile, then call again."
	case sdk.ApprovalDeclined:
		out.Next = "The person declined. Ask them what should change."
	case sdk.ApprovalGiven:
		out.Status, out.Phase, out.Next = "advanced", g.NextPhase, "See what fits the new phase with sd_method_recommend."
		err = engagement.Advances.Put(call, engagement.Advance{
			ApprovalID: approval.ID, ProjectID: g.ProjectID, From: g.Phase, To: g.NextPhase, ApprovedBy: approval.ApprovedBy, At: approval.ApprovedAt,
		})
	}
	return out, err
}

// request words the question. Text that a model wrote is quoted, so that it cannot pass for the host's own.
func (g gate) request(call *sdk.Call) (sdk.ApprovalRequest, error) {
	const mostShown = 12
	items, _, err := atHand(call, g.ProjectID)
	if err != nil {
		return sdk.ApprovalRequest{}, err
	}
	people, err := engagement.CountParticipants(call, g.ProjectID)
	voices := people.Participants
	var summary, state strings.Builder
	fmt.Fprintf(&summary, "Move the project %q from %s to %s.\n\nIt has %s of evidence from %s. Final artifacts of this phase:\n",
		g.project.Name, g.Phase, g.NextPhase, engagement.Counted(items, "piece"), engagement.Counted(voices, "participant"))
	fmt.Fprintln(&state, g.project.Version)
	shown := 0
	for _, a := range g.artifacts {
		fmt.Fprintln(&state, a.ID, len(a.Reviews))
		if slices.Contains(g.FinalArtifacts, a.ArtifactID) && shown < mostShown {
			support := a.Support(voices, a.Cited())
			fmt.Fprintf(&summary, "\n- %q (%s, revision %d): %s, citing %d of those participants; %s.\n  Limitation: %s\n",
				engagement.Clip(a.Title, 120), a.Kind, a.Number, engagement.Counted(len(a.Statements()), "statement"), support.Participants,
				engagement.Counted(len(support.UnverifiedQuotes), "unverified quote"), engagement.Clip(a.Limitation, 600))
			shown++
		}
	}
	if more := len(g.FinalArtifacts) - shown; more > 0 {
		fmt.Fprintf(&summary, "\n- and %d more\n", more)
	}
	if len(g.Advice) > 0 {
		summary.WriteString("\nAdvice, which does not stop the move:\n")
	}
	for i, advice := range g.Advice {
		if fmt.Fprintln(&state, advice); i < mostShown {
			fmt.Fprintf(&summary, "- %s\n", engagement.Clip(advice, 400))
		}
	}
	if more := len(g.Advice) - mostShown; more > 0 {
		fmt.Fprintf(&summary, "- and %d more, which sd_phase_status lists\n", more)
	}
	fmt.Fprintf(&summary, "\nThe factcheck passes. %s", g.Limitation)
	return sdk.ApprovalRequest{Scope: g.ProjectID, Subject: "phase", Summary: summary.String(), State: state.String()}, err
}
