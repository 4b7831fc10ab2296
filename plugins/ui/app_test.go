//go:build !wasm

package main_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestTheReviewApp(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	host := openUIWithBrowser(t, adapters(t, dir)...)
	writeProvenance(t, host.Config.Root)
	site := servePages(t, map[string]string{
		"": statesPage, "next": strings.Replace(statesPage, "Two loans", "Three loans, one late", 1),
		"faulty": `<main><h1>Loans</h1><p style="color:#bbb">Due today</p><p style="color:#fff">Fees</p><button>Renew</button>` +
			`<iframe title=Map sandbox srcdoc=Map></iframe></main><script>throw new Error("` + hosttest.Markup + `")</script>`,
	})
	c := hosttest.NewAppClient(t, host)

	c.Eval("mount('ads_render', %s)", urlTarget(site+"faulty"))
	hosttest.Contains(t, c.Show("render", "figure + figure .region"), "blocked", "Error: "+hosttest.Markup,
		"Touch targets\n✕ 2 failed", "button is only", "minimum color contrast",
		"For a person to review", "1:1 contrast", "Accessibility\n✕", "Keyboard\n✓ Passed", "Not checked", "A frame was not audited")
	hosttest.Contains(t, c.Eval("press('Evaluate this run').then(() => see('body:not(:has(p > button))'))"), "Evaluation")

	before := runID(t, hosttest.Call(t, host, "ads_render", urlTarget(site, phone)))
	id := runID(t, hosttest.Call(t, host, "ads_render", urlTarget(site+"next", phone, provenance)))
	hosttest.Write(t, dir, "judge", `echo '{"verdict":"needs_revision","scores":{"Craft":4,"Tone":7},"nextRevisionPrompt":"Enlarge `+hosttest.Markup+`","findings":[`+
		findingIn(id+"/screenshots/default-390x844.png", hosttest.Markup+" is thin.")+`]}'`)
	judged := runArgs(id, rubric, `,"judge":{"mode":"configured"},"compareToRunId":"`+before+`"`)
	c.Eval("mount('ads_evaluate', %s)", judged)
	hosttest.Contains(t, c.Show("evaluation", "body:has(.region) figure:nth-child(3) img"), "needs revision", "4 of 10",
		hosttest.Markup+" is thin.", "0 of 1 screenshots are the same")
	hosttest.Contains(t, c.Eval("press('Give this to the model').then(hear)"), "Enlarge "+hosttest.Markup, id)

	c.Eval("mount('ads_evaluate', %s, {})", judged)
	hosttest.Contains(t, c.Eval("see('h1')"), hosttest.Markup+" is thin.", "does not let the page read", "!Give this")

	c.Eval("mount('ads_trace', %s)", decisionIn(id, "Make "+hosttest.Markup+" tall."))
	hosttest.Contains(t, c.Show("trace", "article"), "valid", "Make "+hosttest.Markup+" tall.", "on a phone")

	c.Eval("mount('ads_trace', %s)", decisionIn("run_0", "Any."))
	hosttest.Contains(t, c.Eval("see('[role=alert]')"), "There is no run")
}

func TestAListThatWasCutToFitIsNotShownAsPassed(t *testing.T) {
	t.Parallel()
	host := openUIWithBrowser(t)
	var page strings.Builder
	for i := range 60 {
		fmt.Fprintf(&page, `<button id="renew-the-loan-%s%d">Renew</button>`, strings.Repeat("x", 60), i)
	}
	site := servePages(t, map[string]string{"": "<main><h1>Loans</h1>" + page.String() + "</main>"})
	args := urlTarget(site, `,"viewports":[{"width":390,"height":844},{"width":600,"height":844},{"width":800,"height":844},{"width":1280,"height":800}]`)

	hosttest.Contains(t, hosttest.Call(t, host, "ads_render", args),
		`"status":"blocked"`, "Touch targets under 48 px", "gates.touchTargetsUnder48 was cut")

	c := hosttest.NewAppClient(t, host)
	c.Eval("mount('ads_render', %s)", args)
	hosttest.Contains(t, c.Eval("see('.tiles')"), "Touch targets\n✕ Failed", "Overflow\n✓ Passed", "Long lists were cut")
}
