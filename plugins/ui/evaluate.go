package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

func (r Rubric) names() (names []string) {
	for _, criterion := range r.Criteria {
		names = append(names, criterion.Name)
	}
	return names
}

type receipt struct {
	AdsEvaluateOutput
	stage
	Rubric Rubric `json:"rubric"`
	Judge  struct {
		Mode       string `json:"mode"`
		Adapter    string `json:"adapter,omitempty"`
		Provider   string `json:"provider,omitempty"`
		Model      string `json:"model,omitempty"`
		ModelCalls int    `json:"modelCalls"`
	} `json:"judge"`
}

func evaluate(call *sdk.Call, in AdsEvaluateInput) (none AdsEvaluateOutput, _ error) {
	for i := range in.Rubric.Criteria {
		name := &in.Rubric.Criteria[i].Name
		if *name = strings.TrimSpace(*name); slices.Index(in.Rubric.names(), *name) < i {
			return none, refuse(fmt.Sprintf("rubric.criteria[%d].name", i), fmt.Errorf("%.80q is named twice", *name))
		}
	}
	w, err := open(call)
	if err != nil {
		return none, err
	}
	r, err := w.find(in.RunID)
	if err != nil {
		return none, err
	}
	e, err := r.evidence()
	if err != nil {
		return none, err
	}
	out := receipt{Rubric: in.Rubric, AdsEvaluateOutput: AdsEvaluateOutput{
		Header: r.Header, Status: needsHuman, Findings: []Finding{}, Gates: presentable(e.Gates), Blockers: listed(r.Blockers), Limitation: r.limitation(),
	}}
	if r.Status != complete && len(out.Blockers) == 0 {
		out.Blockers = []string{"The run is not complete."}
	}
	if out.stage, err = r.begin("evaluation"); err != nil {
		return none, err
	}
	if in.CompareToRunID != "" {
		if err := r.compare(&out, e, in.CompareToRunID); err != nil {
			return none, err
		}
	}
	if out.Judge.Mode = "none"; in.Judge != nil && in.Judge.Mode == "configured" {
		r.judge(&out, e.Snapshots)
	}
	if len(out.Blockers) > 0 {
		out.Status = blocked
	}
	out.Artifacts.Receipt, out.Artifacts.Report = r.uri("receipt"), r.uri("report")
	r.announce(out.Artifacts.Receipt, out.Artifacts.Report)
	return out.AdsEvaluateOutput, errors.Join(r.write(out.folder+"receipt.json", out), r.Files.Write(r.path(out.folder+"report.md"), out.report()))
}

// asText keeps a page's or a judge's words from becoming Markdown or HTML.
var asText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "<", `\<`, "`", "\\`", "*", `\*`, "#", `\#`, "\r", " ", "\n", " ")

func (r receipt) report() []byte {
	var page strings.Builder
	section := func(title string, items ...string) {
		if len(items) > 0 && items[0] != "" {
			fmt.Fprintf(&page, "\n## %s\n\n", title)
			for _, item := range items {
				fmt.Fprintf(&page, "- %s\n", asText.Replace(item))
			}
		}
	}
	fmt.Fprintf(&page, "# Evaluation of %s\n\n- Status: %s\n- Task: %s\n", r.RunID, r.Status, asText.Replace(r.Rubric.Task))
	if r.Verdict != nil {
		fmt.Fprintf(&page, "- Verdict: %s\n", *r.Verdict)
	}
	var scores, findings, changes []string
	for _, name := range slices.Sorted(maps.Keys(r.Scores)) {
		scores = append(scores, fmt.Sprintf("%s: %v of 10", name, r.Scores[name]))
	}
	for _, f := range r.Findings {
		findings = append(findings, fmt.Sprintf("%s, %s at %s: %s", f.Severity, f.Target.Description, f.key(), f.Observation))
	}
	if r.Comparison != nil {
		for _, p := range r.Comparison.Pairs {
			changes = append(changes, fmt.Sprintf("%s: %v%% of pixels", p.Key, p.ChangedPct))
		}
	}
	section("Blockers", r.Blockers...)
	section("For a person to review", r.Gates.sentences("needsReview")...)
	section("Not checked", r.Gates.sentences("unchecked")...)
	section("Scores", scores...)
	section("Findings", findings...)
	section("Changes", changes...)
	section("Next revision", r.NextRevisionPrompt)
	section("Limitation", r.Limitation)
	return []byte(page.String())
}
