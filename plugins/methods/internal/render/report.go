// Package render turns a project into documents for people: HTML, Markdown,
// CSV and SVG.
//
// Its functions are pure, and their cost is linear in their input. They run in
// a WebAssembly plugin, which the template packages would make too large.
package render

import (
	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// Report is everything that an export shows.
type Report struct {
	Project     Project
	GeneratedAt string
	Factcheck   Factcheck
	Basis       engagement.Basis
	// ClaimLimitations are those of the product's claims that it quotes.
	ClaimLimitations []sdk.OwedLimitation
	Artifacts        []Artifact
	// Evidence is only what is cited, in order of first citation. Its positions
	// are the citation numbers, which are the same in every format.
	Evidence []Evidence
}

// Project is the engagement that a report is about.
type Project struct {
	Name, Client, Service, Brief, Phase string
	// Headcount is of the whole project.
	engagement.Headcount
	Gates []Gate
	// Pack is "" unless the project has a pack's own phases.
	Pack string
}

// Gate is an approved move from one phase to another.
type Gate struct {
	From, To, At, ApprovedBy string
	// Imported means that it came from a restored export, and is not vouched for.
	Imported bool
}

// Factcheck is the result of checking the project's citations.
type Factcheck struct {
	Pass       bool
	Limitation string
	Findings   []string
}

// Artifact is one revision of what a method produced.
type Artifact struct {
	ID, Title string
	// Method is the method's title.
	Method string
	Kind   string
	// Status is draft, vetoed or final. Anything else is shown as a draft.
	Status     string
	Limitation string
	Revision   int
	Layout     sdk.Layout
	Nodes      []Node
	Failures   []string
	Reviews    []Review
	Edges      []Edge
	// Inputs name the artifacts that it was built on, and Outdated says which no longer hold.
	Inputs, Outdated []string
	Basis            engagement.Basis
}

// Edge joins two nodes of an artifact. One that names no node is left out.
type Edge struct {
	sdk.Edge
	Support engagement.Support
}

// Node is one statement of an artifact.
type Node struct {
	sdk.Node
	Support engagement.Support
}

// Review is a critic's verdict on an artifact.
type Review struct {
	// By completes "reviewed by".
	Verdict, By, At string
	// Imported means that it came from a restored export, and is not vouched for.
	Imported bool
	Rows     []Row
	// ByWriter means that the reviewer also wrote the artifact.
	ByWriter bool
}

// Row is one point that a review makes.
type Row struct {
	// Kind is defect or proposal.
	Kind                                       string
	Severity, Message, Fix, NodeID, EvidenceID string
}

// Evidence is something that was said, seen or measured. If it was retracted, only its kind is shown.
type Evidence = engagement.Shown
