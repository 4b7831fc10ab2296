package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

// passMark is the weighted mean score that divides the verdicts: satisfied needs it.
const passMark = 5

var (
	verdicts   = []string{"satisfied", "needs_revision", "failed"}
	severities = []string{"minor", "major", "blocker"}
	categories = []string{
		"layout_spacing_hierarchy", "polish_consistency", "typography", "originality",
		"color_contrast", "interaction_motion", "cues_affordances", "brand_fit_tone",
	}
)

type judgeRequest struct {
	Header
	Target      target      `json:"target"`
	Rubric      Rubric      `json:"rubric"`
	Gates       fields      `json:"gates"`
	Comparison  *comparison `json:"comparison"`
	Screenshots []exhibit   `json:"screenshots"`
}

type exhibit struct {
	Place
	Artifact string `json:"artifact"`
	Path     string `json:"path"`
}

// ruling is a judge's reply. Its pointers tell what is absent from what is zero.
type ruling struct {
	Verdict            string              `json:"verdict"`
	Scores             map[string]*float64 `json:"scores"`
	Findings           []Finding           `json:"findings"`
	NextRevisionPrompt *string             `json:"nextRevisionPrompt"`
}

// judge asks the operator's judge, unless something blocks already. Any failure is a blocker.
func (r *run) judge(out *receipt, shots []shot) {
	if out.Judge.Mode = "configured"; r.JudgeModel != "" {
		out.Judge.Adapter = "command:" + r.JudgeProvider + "/" + r.JudgeModel
	}
	if len(out.Blockers) > 0 {
		return
	}
	reply, err := r.consult(out, shots)
	if err != nil {
		out.Blockers = append(out.Blockers, err.Error())
		return
	}
	out.Status, out.Verdict, out.Findings, out.NextRevisionPrompt = complete, &reply.Verdict, reply.Findings, *reply.NextRevisionPrompt
	out.Scores, out.Limitation = map[string]float64{}, out.Limitation+" "+asset("text/judge.txt")
	for name, score := range reply.Scores {
		out.Scores[name] = *score
	}
	out.Judge.Provider, out.Judge.Model, out.Judge.ModelCalls = r.JudgeProvider, r.JudgeModel, 1
}

func (r *run) consult(out *receipt, shots []shot) (reply ruling, err error) {
	folders, err := r.Adapter.Folders()
	if err != nil {
		return reply, err
	}
	request := judgeRequest{r.Header, r.Target, out.Rubric, out.Gates, out.Comparison, []exhibit{}}
	for _, s := range shots {
		request.Screenshots = append(request.Screenshots, exhibit{s.Place, r.screenshotURI(s), folders.Root + "/" + r.path("evidence/"+s.Screenshot)})
	}
	if err := r.ask("judge", request, &reply); err != nil {
		return reply, err
	}
	if err := reply.check(request); err != nil {
		return reply, sdk.Errorf(sdk.CodeOther, "The judge's reply is inconsistent: %v.", err)
	}
	return reply, nil
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }

func (r ruling) check(request judgeRequest) error {
	satisfied := r.Verdict == "satisfied"
	switch {
	case !slices.Contains(verdicts, r.Verdict):
		return fmt.Errorf("verdict must be one of %s", some(verdicts))
	case r.Findings == nil || r.NextRevisionPrompt == nil:
		return errors.New("findings and nextRevisionPrompt are required")
	case !satisfied && blank(*r.NextRevisionPrompt):
		return fmt.Errorf("%s needs a nextRevisionPrompt", r.Verdict)
	case len(r.Scores) != len(request.Rubric.Criteria):
		return errors.New("scores must have each criterion, and nothing else")
	}
	var margin float64
	for _, criterion := range request.Rubric.Criteria {
		score := r.Scores[criterion.Name]
		if score == nil || *score < 0 || *score > 10 {
			return fmt.Errorf("%q needs a score from 0 to 10", criterion.Name)
		} else if satisfied && *score == 0 {
			return fmt.Errorf("it is satisfied, and scores %q 0", criterion.Name)
		}
		margin += (*score - passMark) * criterion.Weight
	}
	if satisfied && margin < 0 {
		return fmt.Errorf("it is satisfied, and its weighted mean score is under %d", passMark)
	}
	for i, f := range r.Findings {
		if err := f.check(request, satisfied); err != nil {
			return fmt.Errorf("findings[%d]: %w", i, err)
		}
	}
	return nil
}

func (f Finding) check(request judgeRequest, satisfied bool) error {
	unknown := func(uri string) bool {
		return !slices.ContainsFunc(request.Screenshots, func(e exhibit) bool { return e.Artifact == uri })
	}
	switch b := f.Target.NormalizedBox; {
	case !slices.Contains(categories, f.Category):
		return fmt.Errorf("category must be one of %s", some(categories))
	case !slices.Contains(severities, f.Severity):
		return fmt.Errorf("severity must be one of %s", some(severities))
	case !slices.Contains(request.Rubric.names(), f.RubricRow):
		return errors.New("rubricRow is not a criterion")
	case blank(f.Observation) || blank(f.Target.Description):
		return errors.New("observation and target.description are required")
	case !slices.ContainsFunc(request.Screenshots, func(e exhibit) bool { return e.Artifact == f.Artifact && e.Place == f.Place }):
		return errors.New("artifact is not the screenshot of its state and breakpoint")
	case len(f.Evidence) == 0 || slices.ContainsFunc(f.Evidence, unknown):
		return errors.New("evidence must list screenshots of this run")
	case b != nil && !(spans(b.X, b.Width) && spans(b.Y, b.Height)):
		return errors.New("normalizedBox must have an area, and lie between 0 and 1")
	case satisfied && (f.Severity == "blocker" || f.Severity == "major" && f.Category == "cues_affordances"):
		return fmt.Errorf("a %s finding of this category rules out satisfied", f.Severity)
	}
	return nil
}

func spans(start *float64, length float64) bool {
	const rounding = 1e-9
	return start != nil && *start >= 0 && length > 0 && *start+length <= 1+rounding
}
