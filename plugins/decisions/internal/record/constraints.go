package record

import (
	"encoding/json"
	"slices"
)

// constraints is the YAML under ## Code Constraints. It is checked, and never enforced.
type constraints struct {
	Version             int
	Eligibility, Reason string
	Rules               []struct {
		ID, Kind, Pattern string
		PathGlob          string `json:"path_glob"`
	}
}

func (r *reader) checkConstraints() {
	section := first(r.parts("code constraints"))
	if section.Level == 0 {
		return
	}
	var c constraints
	data, err := r.YAML(first(section.Code))
	switch {
	case err != nil || len(section.Code) != 1 || json.Unmarshal(data, &c) != nil:
		r.report(Error, "malformed-code-constraints", section.Line, "The section must hold one fenced block of YAML, with a version and rules.")
	case c.Version != 1:
		r.report(Error, "unsupported-code-constraints-version", section.Line, "The version of the constraints must be 1.")
	case c.Eligibility == "ineligible" && (c.Reason == "" || len(c.Rules) > 0):
		r.report(Error, "invalid-code-constraint", section.Line, "A decision that is ineligible has a reason and no rules.")
	case !slices.Contains([]string{"", "eligible", "ineligible"}, c.Eligibility):
		r.report(Error, "invalid-code-constraint", section.Line, "The eligibility must be eligible or ineligible.")
	}
	seen := map[string]bool{}
	for _, rule := range c.Rules {
		if rule.ID == "" || rule.PathGlob == "" || rule.Pattern == "" || !slices.Contains([]string{"forbid_pattern", "require_pattern", "forbid_import"}, rule.Kind) {
			r.report(Error, "invalid-code-constraint", section.Line,
				"The rule %.60q needs an id, a path_glob, a pattern, and a kind of forbid_pattern, require_pattern or forbid_import.", rule.ID)
		} else if seen[rule.ID] {
			r.report(Error, "duplicate-code-constraint-id", section.Line, "Two rules have the id %.60q.", rule.ID)
		}
		seen[rule.ID] = true
	}
}
