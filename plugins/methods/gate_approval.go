package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// What a person is shown of a long list: at most so many entries, and so few bytes that two lists fit an approval.
const (
	maxListed    = 12
	maxListBytes = 6000
)

// request words the question. Text that a model wrote is quoted, so that it cannot pass for the host's own.
func (g gate) request(call *sdk.Call) (sdk.ApprovalRequest, error) {
	evidence, err := describeEvidence(call, g.ProjectID)
	if err != nil {
		return sdk.ApprovalRequest{}, err
	}
	var finals, advice []string
	var summary, state strings.Builder
	fmt.Fprintln(&state, g.project.Version)
	for _, a := range g.artifacts {
		fmt.Fprintln(&state, a.ID, len(a.Reviews))
		if slices.Contains(g.FinalArtifacts, a.ArtifactID) {
			finals = append(finals, describeFinal(a))
		}
	}
	for _, text := range g.Advice {
		fmt.Fprintln(&state, text)
		advice = append(advice, engagement.Clip(text, 400))
	}

	fmt.Fprintf(&summary, "Move the project %q from %s to %s.\n\n", g.project.Name, g.Phase, g.NextPhase)
	if g.Basis.NothingVerified() {
		fmt.Fprintf(&summary, "%s.\n", strings.ToUpper(engagement.NothingVerified))
	}
	fmt.Fprintf(&summary, "%s\n%s\n", strings.Join(g.Basis.Sentences(), "\n"), evidence)
	writeList(&summary, "Final artifacts of this phase", finals)
	writeList(&summary, "Advice, which does not stop the move", advice)
	fmt.Fprintf(&summary, "\nThe factcheck passes. %s", g.Limitation)
	return sdk.ApprovalRequest{Scope: g.ProjectID, Subject: "phase", Summary: summary.String(), State: state.String()}, nil
}

func writeList(to *strings.Builder, heading string, entries []string) {
	if len(entries) == 0 {
		return
	}
	fmt.Fprintf(to, "\n%s:\n", heading)
	size := 0
	for i, entry := range entries {
		if size += len(entry); i == maxListed || size > maxListBytes {
			fmt.Fprintf(to, "- and %d more, which sd_phase_status lists\n", len(entries)-i)
			return
		}
		fmt.Fprintf(to, "- %s\n", entry)
	}
}

func describeEvidence(call *sdk.Call, projectID string) (string, error) {
	query := activeEvidence(projectID)
	all, err := Evidence.Count(call, query)
	if err != nil {
		return "", err
	}
	query.Where["verified"] = false
	unverified, err := Evidence.Count(call, query)
	if err != nil {
		return "", err
	}
	people, err := engagement.CountParticipants(call, projectID)
	return fmt.Sprintf("The project has %s of evidence, %d unverified.\nParticipants: %s.",
		engagement.Counted(all, "piece"), unverified, describePeople(people)), err
}

func describePeople(h engagement.Headcount) string {
	people := fmt.Sprintf("%d named in source files", h.Participants)
	if h.UnverifiedParticipants > 0 {
		people += fmt.Sprintf(", %d unverified", h.UnverifiedParticipants)
	}
	return people
}

func describeFinal(a engagement.State) string {
	basis := engagement.BasisOf(a)
	return fmt.Sprintf("%q (%s, revision %d): %s, %d resting only on unverified evidence.\n"+
		"  Participants cited: %s.\n  Passed by %s.\n  Limitation: %s",
		engagement.Clip(a.Title, 120), a.Kind, a.Number, engagement.Counted(basis.Findings, "finding"), basis.OnlyUnverified,
		describePeople(a.Support(0, a.Cited()).Headcount), a.LastReview().Byline(), engagement.Clip(a.Limitation, 600))
}
