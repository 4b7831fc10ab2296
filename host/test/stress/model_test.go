package stress_test

import (
	"fmt"
	"slices"
)

// The model of an engagement, which shares no code with the plugins.

var modelPhases = []string{"discover", "define", "develop", "deliver"}

type modelProject struct {
	phase     int
	advances  int // made here, and not restored
	edits     int
	evidence  []modelEvidence
	artifacts []modelArtifact

	asked    string // what a person was last asked to approve, while that request waits
	askedID  string
	approved bool
}

type modelEvidence struct {
	id     string
	active bool
}

// modelArtifact is the newest revision of one. It names evidence and other artifacts by their places in the project.
type modelArtifact struct {
	id              string
	revision, phase int
	sound           bool // it meets its method's rule, and so cites something
	cites           int

	input, inputRevision int // input is noInput in a note

	reviews     int // of this revision
	verdict     string
	reviewCites int
}

const noInput = -1

func (p *modelProject) clone() *modelProject {
	other := *p
	other.evidence, other.artifacts = slices.Clone(p.evidence), slices.Clone(p.artifacts)
	return &other
}

// canPass reports whether a pass that cites the given evidence would stand.
func (p *modelProject) canPass(a modelArtifact, cites int) bool {
	if a.input != noInput {
		if input := p.artifacts[a.input]; input.revision != a.inputRevision || p.status(input) != "final" {
			return false
		}
	}
	return a.sound && p.evidence[a.cites].active && p.evidence[cites].active
}

func (p *modelProject) status(a modelArtifact) string {
	switch {
	case a.verdict == "veto":
		return "vetoed"
	case a.verdict == "pass" && p.canPass(a, a.reviewCites):
		return "final"
	}
	return "draft"
}

func (p *modelProject) factcheck() bool {
	return len(p.artifacts) > 0 && !slices.ContainsFunc(p.artifacts, func(a modelArtifact) bool { return p.status(a) != "final" })
}

// ready reports whether only an approval is missing.
func (p *modelProject) ready() bool {
	return p.phase+1 < len(modelPhases) && p.factcheck() && slices.ContainsFunc(p.artifacts, func(a modelArtifact) bool { return a.phase == p.phase })
}

// standing returns the places of the evidence that has not been retracted.
func (p *modelProject) standing() (places []int) {
	for i, e := range p.evidence {
		if e.active {
			places = append(places, i)
		}
	}
	return places
}

// question is all that an approval is bound to.
func (p *modelProject) question() string {
	return fmt.Sprint(p.phase, p.edits, len(p.standing()), p.artifacts)
}

// restored returns the project as it comes back from an export: with no review or approval that counts.
func (p *modelProject) restored() *modelProject {
	other := p.clone()
	other.advances, other.asked, other.askedID, other.approved = 0, "", "", false
	for i := range other.artifacts {
		other.artifacts[i].reviews, other.artifacts[i].verdict = 0, ""
	}
	return other
}
