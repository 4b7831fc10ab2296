package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/proviso-mcp/proviso/host/internal/authoring/script"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser/jsbundle"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const markup = "<marquee>Loans</marquee>"

// appClient is testdata/apps/host.js in Chromium.
type appClient struct {
	t   *testing.T
	tab context.Context
}

func relay[P, R any](method func(context.Context, *P) (R, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var params P
		_ = json.NewDecoder(r.Body).Decode(&params)
		if result, err := method(r.Context(), &params); err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
		} else {
			_ = json.NewEncoder(w).Encode(result)
		}
	}
}

func newAppClient(t *testing.T, host *call.Host) appClient {
	chromium := browser.Find("")
	if _, err := os.Stat("testdata/apps/node_modules"); err != nil || !chromium.Ready {
		hosttest.Lack(t, "Chromium is not installed, or npm ci has not been run in testdata/apps")
	}
	root, err := confine.Open("testdata/apps")
	hosttest.Must(t, err)
	defer root.Close()
	bundle, err := jsbundle.Build(t.Context(), `import "./host.js"`, ".", root.View(confine.Grant{Include: []string{"**"}}), confine.View{})
	hosttest.Must(t, err)

	session, routes := hosttest.Connect(t, host, nil), http.NewServeMux()
	routes.Handle("/rpc/tools", relay(session.ListTools))
	routes.Handle("/rpc/call", relay(session.CallTool))
	routes.Handle("/rpc/read", relay(session.ReadResource))
	routes.HandleFunc("/host.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(bundle.JS)
	})
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, pageHead, `<body style="margin:0"><script type=module src=/host.js></script>`)
	})
	site := httptest.NewServer(routes)
	t.Cleanup(site.Close)

	tab, cancel := chromedp.NewContext(t.Context(), chromedp.WithAllocatorOptions(
		chromedp.ExecPath(chromium.ExecutablePath), chromedp.DisableGPU, chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true)))
	t.Cleanup(cancel)
	hosttest.Must(t, chromedp.Do(tab, chromedp.Navigate(site.URL)))
	return appClient{t, tab}
}

func (c appClient) do(format string, args ...any) string {
	c.t.Helper()
	result, err := chromedp.Run(c.tab, chromedp.Evaluate[string](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	hosttest.Must(c.t, err)
	return result
}

// see waits for an element, wide and light and then narrow and dark, and returns
// the app's text. Set SCREENSHOTS to a folder to look at both.
func (c appClient) see(name, selector string) (text string) {
	c.t.Helper()
	for theme, width := range map[string]int64{"light": 900, "dark": 360} {
		hosttest.Must(c.t, chromedp.Do(c.tab, chromedp.EmulateViewport(width, 400)))
		c.do("dress(%q)", theme)
		text = c.do("see(%q)", selector)
		if dir := os.Getenv("SCREENSHOTS"); dir != "" {
			shot, err := chromedp.Run(c.tab, chromedp.FullScreenshot(100))
			hosttest.Must(c.t, err)
			hosttest.Write(c.t, dir, name+"-"+theme+".png", string(shot))
		}
	}
	return text
}

func TestTheReviewApp(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	host := browsing(t, adapters(t, dir)...)
	writeProvenance(t, host.Config.Root)
	site := servePages(t, map[string]string{
		"": statesPage, "next": strings.Replace(statesPage, "Two loans", "Three loans, one late", 1),
		"faulty": `<main><h1>Loans</h1><p style="color:#bbb">Due today</p><button>Renew</button></main><script>throw new Error("` + markup + `")</script>`,
	})
	c := newAppClient(t, host)

	c.do("mount('ads_render', %s)", ofURL(site+"faulty"))
	holds(t, c.see("render", "figure + figure .region"), "blocked", "Error: "+markup, "Touch targets\n✕ 2 failed", "button is only", "minimum color contrast")
	holds(t, c.do("press('Evaluate this run').then(() => see('body:not(:has(p > button))'))"), "Evaluation")

	before := runOf(t, try(t, host, "ads_render", ofURL(site, phone)))
	id := runOf(t, try(t, host, "ads_render", ofURL(site+"next", phone, provenance)))
	hosttest.Write(t, dir, "judge", `echo '{"verdict":"needs_revision","scores":{"Craft":4,"Tone":7},"nextRevisionPrompt":"Enlarge `+markup+`","findings":[`+
		findingIn(id+"/screenshots/default-390x844.png", markup+" is thin.")+`]}'`)
	judged := inRun(id, rubric, `,"judge":{"mode":"configured"},"compareToRunId":"`+before+`"`)
	c.do("mount('ads_evaluate', %s)", judged)
	holds(t, c.see("evaluation", "body:has(.region) figure:nth-child(3) img"), "needs revision", "4 of 10", markup+" is thin.", "0 of 1 screenshots are the same")
	holds(t, c.do("press('Give this to the model').then(hear)"), "Enlarge "+markup, id)

	c.do("mount('ads_evaluate', %s, {})", judged)
	holds(t, c.do("see('h1')"), markup+" is thin.", "does not let the page read", "!Give this")

	c.do("mount('ads_trace', %s)", decisionIn(id, "Make "+markup+" tall."))
	holds(t, c.see("trace", "article"), "valid", "Make "+markup+" tall.", "on a phone")

	c.do("mount('ads_trace', %s)", decisionIn("run_0", "Any."))
	holds(t, c.do("see('[role=alert]')"), "There is no run")
}

func TestTheReportApp(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	hosttest.Must(t, os.CopyFS(root, os.DirFS(hosttest.Repo("examples", "permits"))))
	host := hosttest.Open(t, hosttest.Config(root))
	demo, err := os.ReadFile(root + "/demo.txt")
	hosttest.Must(t, err)
	runner := script.Runner{Session: hosttest.Connect(t, host, nil), Root: root, Out: io.Discard}
	hosttest.Must(t, runner.Run(t.Context(), "demo", strings.Replace(string(demo), "Why do residents", markup+" Why do residents", 1)))

	c := newAppClient(t, host)
	c.do("mount('sd_export', {projectId: %q})", runner.Saved("project"))
	holds(t, c.see("report", "article svg"), "report.html", "Permit renewal", markup, "Limitation")
	holds(t, c.do("press('[9]').then(() => `scrolled: ${frames[0].paper.scrollTop > 0}`)"), "scrolled: true")
}
