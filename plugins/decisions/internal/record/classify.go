package record

import (
	"slices"
)

// The names of types that have rules of their own.
const (
	Requirement = "requirement"
	Decision    = "decision"
	Roadmap     = "roadmap"
	Unknown     = "unknown"
)

// Type is a kind of record, told by its second-level headings.
type Type struct {
	Name                  string
	Required, Recommended []string
	// Statuses starts with that of a new record.
	Statuses []string
	// Kinds are the relationships that it may declare.
	Kinds    []string
	synonyms map[string][]string
}

var lifecycle = []string{"Proposed", "Accepted", "Superseded", "Deprecated"}

// Types is in the order that settles a tie.
var Types = []Type{{
	Name:     Requirement,
	Required: []string{"Problem", "Requirements"}, Recommended: []string{"Success Metrics", "Risks", "Assumptions"},
	Statuses: lifecycle,
	Kinds:    []string{Decisions, Roadmaps, Prompts, Designs, Requirements, Tickets, VerifiedBy},
	synonyms: map[string][]string{"Success Metrics": {"Success Criteria", "KPI", "KPIs"}},
}, {
	Name:     Decision,
	Required: []string{"Context", "Decision", "Consequences"}, Recommended: []string{"Status", "Category", "Alternatives Considered"},
	Statuses: lifecycle,
	Kinds:    []string{Supersedes, Requirements, Roadmaps, Designs, Decisions, Tickets, AppliesTo},
	synonyms: map[string][]string{"Alternatives Considered": {"Alternatives", "Options Considered"}},
}, {
	Name:     Roadmap,
	Required: []string{"Outcomes", "Initiatives"}, Recommended: []string{"Success Measures", "Assumptions", "Risks"},
	Statuses: []string{"Planned", "Achieved", "Superseded", "Abandoned"},
	Kinds:    []string{Decisions, Requirements, Prompts, Designs, Roadmaps, Tickets},
	synonyms: map[string][]string{"Success Measures": {"Success Metrics"}},
}, {
	Name:     "prompt",
	Required: []string{"Objective", "Input", "Instructions", "Output"}, Recommended: []string{"Constraints", "Examples", "Evaluation"},
	Statuses: []string{"Active", "Deprecated"},
	Kinds:    []string{Requirements, Decisions, Roadmaps, Designs, Tickets},
	synonyms: map[string][]string{"Output": {"Expected Output", "Output Specification"}, "Input": {"Input Specification"}},
}, {
	Name:        "design",
	Required:    []string{"Context", "User Need", "Design", "Constraints"},
	Recommended: []string{"Rationale", "Alternatives", "Accessibility", "Style Guidance", "Open Questions"},
	Statuses:    lifecycle,
	Kinds:       []string{Requirements, Decisions, Roadmaps, Prompts, Tickets},
}}

// TypeNamed returns the zero Type for any other name.
func TypeNamed(name string) Type {
	if i := slices.IndexFunc(Types, func(t Type) bool { return t.Name == name }); i >= 0 {
		return Types[i]
	}
	return Type{}
}

func (t *Type) lacking(p *page, sections []string) (lacked []string) {
	for _, s := range sections {
		if !p.has(s) && !slices.ContainsFunc(t.synonyms[s], p.has) {
			lacked = append(lacked, s)
		}
	}
	return lacked
}

// bestFit weighs a required section twice as much as a recommended one, and needs half of the whole.
func bestFit(p *page) string {
	best, bestFit, bestRequired := Unknown, 0.0, 0
	for _, t := range Types {
		required, recommended := len(t.Required)-len(t.lacking(p, t.Required)), len(t.Recommended)-len(t.lacking(p, t.Recommended))
		fit := float64(2*required+recommended) / float64(2*len(t.Required)+len(t.Recommended))
		if fit > bestFit || fit == bestFit && required > bestRequired {
			best, bestFit, bestRequired = t.Name, fit, required
		}
	}
	if bestFit < 0.5 || bestRequired == 0 {
		return Unknown
	}
	return best
}
