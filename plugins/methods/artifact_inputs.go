package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// bindInputs returns the exact revisions that a write's inputs stand for, if they are what the method needs.
func bindInputs(call *sdk.Call, method sdk.Method, r engagement.Revision) (bound []string, _ error) {
	var kinds []string
	for i, given := range r.Inputs {
		artifactID, _, exact := strings.Cut(given, "@")
		input, err := engagement.Current(call, r.ProjectID, artifactID)
		if err != nil {
			return nil, err
		}
		switch at := fmt.Sprintf("inputs[%d]", i); {
		case method.Inputs[input.Kind] == "":
			return nil, sdk.Invalid(at, "%s is of the kind %s, which is not among the inputs of %s. Leave it out.", at, input.Kind, method.ID)
		case exact && given != input.ID:
			return nil, sdk.Errorf(sdk.CodeConflict, "%s is %s, and its newest revision is %d. Read it again before building on it.", at, given, input.Number)
		case artifactID == r.ArtifactID || input.Upstream()[r.ArtifactID]:
			return nil, sdk.Invalid(at, "%s is this artifact, or is built on it. Leave it out.", at)
		case input.Status() != engagement.Final:
			return nil, sdk.Invalid(at, "%s, %q, has the status %s. Only a final artifact can be built on: get it passed first.", at, input.Title, input.Status())
		case !slices.Contains(bound, input.ID):
			bound, kinds = append(bound, input.ID), append(kinds, input.Kind)
		}
	}
	missing := missingInputs(method, kinds)
	if len(missing) == 0 {
		return bound, nil
	}
	states, err := engagement.AllCurrent(call, r.ProjectID, "")
	if err != nil {
		return nil, err
	}
	var offers []string
	for _, need := range needsOf(method, states) {
		offers = append(offers, need.String())
	}
	return nil, sdk.Invalid("inputs", "inputs %s %s Nothing was written.", missing[0].Problem, strings.Join(offers, " "))
}

// missingInputs returns a failure for each of the method's inputs that is not among the kinds.
func missingInputs(method sdk.Method, kinds []string) (failures []sdk.Failure) {
	for _, kind := range slices.Sorted(maps.Keys(method.Inputs)) {
		if !slices.Contains(kinds, kind) {
			failures = append(failures, sdk.Failure{Rule: "inputs", Message: "It is built on a final " + kind + ".",
				Violation: sdk.Violation{Field: "inputs", Problem: "must name an artifact of the kind " + kind + "."}})
		}
	}
	return failures
}

func (n Need) unmet() bool { return len(n.Final) == 0 }

func (n Need) String() string {
	if n.unmet() {
		return "It is built on a final " + n.Kind + ", and the project has none yet."
	}
	return "It is built on a final " + n.Kind + ", and the project has " + strings.Join(n.Final, ", ") + "."
}

func needsOf(method sdk.Method, states []engagement.State) (needs []Need) {
	for _, kind := range slices.Sorted(maps.Keys(method.Inputs)) {
		n := Need{Kind: kind}
		for _, s := range states {
			if s.Kind == kind && s.Status() == engagement.Final {
				n.Final = append(n.Final, s.ID)
			}
		}
		needs = append(needs, n)
	}
	return needs
}

// possibleInputs reads a project's artifacts only if one of the methods has inputs.
func possibleInputs(call *sdk.Call, projectID string, methods ...sdk.Method) ([]engagement.State, error) {
	if !slices.ContainsFunc(methods, func(m sdk.Method) bool { return len(m.Inputs) > 0 }) {
		return nil, nil
	}
	return engagement.AllCurrent(call, projectID, "")
}

// downstream returns the ids of the artifacts that a new revision puts out of date.
func downstream(call *sdk.Call, r engagement.Revision) (ids []string, _ error) {
	if r.Number == 1 {
		return nil, nil
	}
	// Reading every artifact is slow, and most projects have no inputs.
	all, err := Revisions.All(call, sdk.Query{Scope: r.ProjectID, Fields: []string{"inputs"}})
	if err != nil || !slices.ContainsFunc(all, func(other engagement.Revision) bool { return len(other.Inputs) > 0 }) {
		return nil, err
	}
	states, err := engagement.AllCurrent(call, r.ProjectID, "")
	for _, s := range states {
		if s.Upstream()[r.ArtifactID] {
			ids = append(ids, s.ArtifactID)
		}
	}
	return ids, err
}
