package record

import (
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

const maxRequirements = 50

func (r *reader) checkRequirement() {
	if slices.Contains(r.Missing, "Success Metrics") {
		r.report(Warning, "missing-success-metrics", 0, "There is no section ## Success Metrics.")
	}
	if slices.Contains(r.Missing, "Risks") {
		r.report(Warning, "missing-risks", 0, "There is no section ## Risks.")
	}
	if parts := r.parts("problem"); parts != nil && !slices.ContainsFunc(parts, func(p sdk.Part) bool { return !p.Empty }) {
		r.report(Warning, "empty-problem", parts[0].Line, "The section ## Problem is empty.")
	}
	ids, texts := map[string]bool{}, map[string]bool{}
	for _, part := range r.parts("requirements") {
		if part.Level == 2 {
			for _, line := range part.Lines {
				r.checkStatement(line, ids, texts)
			}
		}
	}
	if len(ids) > maxRequirements {
		r.report(Warning, "too-many-requirements", 0, "There are %d requirements; split a record that has more than %d.", len(ids), maxRequirements)
	}
}

func (r *reader) checkStatement(line sdk.Line, ids, texts map[string]bool) {
	rest, opened := strings.CutPrefix(line.Text, "[")
	id, text, closed := strings.Cut(rest, "]")
	number, prefixed := strings.CutPrefix(id, "REQ-")
	switch text = strings.TrimSpace(text); {
	case !opened || !closed:
		r.report(Error, "req-missing-id", line.Line, "A requirement is one line that starts with an id such as [REQ-001].")
		return
	case !prefixed || number == "" || leadingDigits(number) != number:
		r.report(Error, "malformed-req-id", line.Line, "The id %.60q is not REQ- and digits.", id)
		return
	case text == "":
		r.report(Error, "empty-req-text", line.Line, "%s has no text.", id)
		return
	case ids[id]:
		r.report(Error, "duplicate-req-id", line.Line, "%s is the id of an earlier requirement too.", id)
	}
	folded := strings.ToLower(text)
	if texts[folded] {
		r.report(Warning, "duplicate-req-text", line.Line, "%s repeats an earlier requirement.", id)
	}
	ids[id], texts[folded] = true, true
	r.checkWording(id, text, words(folded), line.Line)
}

func (r *reader) checkWording(id, text string, said []string, line int) {
	keywords := 0
	for _, keyword := range []string{"shall", "must", "should"} {
		count := countOf(keyword, said)
		if keywords += count; count > 0 && count > strings.Count(text, strings.ToUpper(keyword)) {
			r.report(Error, "requirement-normative-keyword", line, "%s must write %q in capitals.", id, keyword)
		}
	}
	if keywords == 0 {
		r.report(Warning, "requirement-non-ears", line, "%s has no SHALL, MUST or SHOULD.", id)
	} else if keywords > 1 {
		r.report(Warning, "requirement-not-singular", line, "%s states more than one requirement.", id)
	}
	if first(said) == "if" && !slices.Contains(said, "then") {
		r.report(Warning, "requirement-ears-clause", line, `%s starts with "if" and has no "then".`, id)
	}
	if i := slices.IndexFunc(said, func(w string) bool { return w == "support" || w == "handle" || w == "allow" || w == "enable" }); i >= 0 {
		r.report(Warning, "ambiguous-verb", line, "%s says %q, which cannot be tested.", id, said[i])
	}
}

func countOf(word string, said []string) (count int) {
	for _, w := range said {
		if w == word {
			count++
		}
	}
	return count
}
