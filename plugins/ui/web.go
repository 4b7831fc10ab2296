package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

// keyboardWalk is among the detectors of every run that has review lists.
const keyboardWalk = "keyboard-walk"

var webDetectors = []string{
	"axe-wcag2a-aa", "axe-wcag21-22-aa", "axe-same-origin-frames", keyboardWalk,
	"horizontal-overflow", "main-and-live-regions", "cumulative-layout-shift", "state-distinctness",
}

// pageScripts run beside each page as one function, which the last of them ends.
var pageScripts = []string{
	"page/dom.js", "page/targets.js", "page/audit.js", "page/clickable.js", "page/openers.js",
	"page/modalchecks.js", "page/modals.js", "page/focus.js", "page/keyboard.js", "page/capture.js",
}

func (r *run) captureWeb(in AdsRenderInput) (capture, error) {
	r.Platform, r.Renderer = "web", "chromedp-chromium"
	r.Detectors = append(listed(webDetectors), fmt.Sprintf("touch-target-%dpx", r.TouchTarget))
	visit, shots := r.plan(in)
	outcomes, err := r.Browser.Visit(visit)
	if sdk.Is(err, sdk.CodeDenied) && in.Target.Type == "url" {
		return capture{}, sdk.Errorf(sdk.CodeDenied, "%v Only the operator can allow more, with --allow-origin.", err)
	} else if err != nil {
		return r.failed(err.Error())
	}

	e, redact := r.newEvidence(), redactor(in.Target.URL)
	g := newGates(in.MaxCls, r.TouchTarget)
	var c capture
	for i, outcome := range outcomes {
		s := snapshot{shot: shots[i], HTTPStatus: outcome.Status}
		if outcome.Error == "" && json.Unmarshal(outcome.Value, &s) != nil {
			outcome.Error = "its facts could not be read"
		}
		if s.InvalidSelector {
			return capture{}, refuse("waitFor", fmt.Errorf("%.80q is not a CSS selector", redact(in.WaitFor)))
		}
		g.visited(s.Place, outcome, redact)
		if outcome.Error == "" {
			s.redact(redact)
			g.examine(s, redact(in.WaitFor))
			e.Snapshots, c.shots = append(e.Snapshots, s), append(c.shots, s.shot)
		} else {
			e.CaptureError = cmp.Or(e.CaptureError, redact(outcome.Error))
		}
	}
	g.compareStates(in.States, e.Snapshots)
	receipt := g.modalReceipt(e)
	c.blockers = g.faults.sentences()
	c.gates, err = g.fields()
	e.Gates, e.AxeAvailable = c.gates, g.AxeAvailable
	return c, errors.Join(err, r.write("evidence/evidence.json", e), r.write("evidence/"+modalReceiptFile, receipt))
}

// plan returns a page for each state at each viewport, and the shot that each will give.
func (r *run) plan(in AdsRenderInput) (sdk.Visit, []shot) {
	const pagesAtOnce, stepsPerPage = 8, 5
	turns := (len(in.States)*len(in.Viewports) + pagesAtOnce - 1) / pagesAtOnce
	options, _ := json.Marshal(struct {
		WaitFor     string `json:"waitFor"`
		SettleMs    int    `json:"settleMs"`
		TouchTarget int    `json:"touchTarget"`
		// What the walk, a frame or the search for openers may take, so that it ends as unchecked and not in a timeout.
		StepMs int `json:"stepMs"`
	}{in.WaitFor, in.SettleMs, r.TouchTarget, r.TimeoutMs / turns / stepsPerPage})
	visit := sdk.Visit{
		Script: fmt.Sprintf("const options = %s;\n%s", options, asset(pageScripts...)),
		Media:  map[string]string{"prefers-reduced-motion": "reduce", "prefers-color-scheme": "light"}, TimeoutMs: r.TimeoutMs,
	}
	address := in.Target.URL
	if t := r.Target; t.Type == "component" {
		file, _ := json.Marshal("./" + path.Base(t.Path))
		address, visit.Site = "/", &sdk.Site{
			HTML: asset("page/component.html"), Folder: path.Dir(t.Path),
			Entry: fmt.Sprintf("import { %s as Component } from %s;\n%s", t.ExportName, file, asset("page/component.tsx")),
		}
	}
	var shots []shot
	for _, state := range in.States {
		url := address
		if state != "default" {
			url, _, _ = strings.Cut(address, "#")
			url += "#state=" + state
		}
		for _, v := range in.Viewports {
			s := shot{Place{state, v.String()}, fmt.Sprintf("%s-%s.png", state, v)}
			shots = append(shots, s)
			visit.Pages = append(visit.Pages, sdk.WebPage{URL: url, Width: v.Width, Height: v.Height, Screenshot: r.path("evidence/" + s.Screenshot)})
		}
	}
	return visit, shots
}
