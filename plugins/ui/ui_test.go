//go:build !wasm

package main_test

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const (
	pageHead = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Loans</title>`
	phone    = `,"viewports":[{"width":390,"height":844}]`
	rubric   = `,"rubric":{"task":"Renew a loan","criteria":[{"name":"Craft","weight":3},{"name":"Tone","weight":1}]}`
	// statesPage shows four states, and passes every gate.
	statesPage = `<main><h1>Loans</h1><div id=out></div><button style="width:96px;height:48px">Renew</button></main><script>out.innerHTML =
		{loading: "<p role=status>Fetching", empty: "<p>No loans", error: "<p role=alert>No answer"}[location.hash.slice(7)] || "<p>Two loans"</script>`
)

// openUI mounts the ui plugin on a new root. Settings are written NAME=JSON.
func openUI(t testing.TB, settings ...string) *hosttest.Host {
	t.Helper()
	c := hosttest.Config(t.TempDir())
	c.Plugins, c.Limits.Seconds = []string{"ui"}, 300
	for _, setting := range append([]string{"timeoutMs=200000"}, settings...) { // a busy machine must not fail a test
		hosttest.Set(t, &c, "ui."+setting)
	}
	return hosttest.Open(t, c)
}

// openUIWithBrowser is openUI with Chromium and its packages.
func openUIWithBrowser(t testing.TB, settings ...string) *hosttest.Host {
	t.Helper()
	hosttest.NeedChromium(t)
	host := openUI(t, settings...)
	hosttest.NeedSetup(t, host, "ui")
	return host
}

// servePages serves bodies by name, and returns the address that the names follow.
func servePages(t testing.TB, pages map[string]string) string {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/status500":
			w.WriteHeader(http.StatusInternalServerError)
		case "/hang":
			<-r.Context().Done()
		case "/square":
			w.Header().Set("Content-Type", "image/svg+xml")
			fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg"><rect width="50" height="50" fill=%q/></svg>`,
				r.URL.RawQuery)
			return
		case "/go":
			http.Redirect(w, r, r.URL.RawQuery, http.StatusFound)
		}
		fmt.Fprint(w, pageHead, pages[r.URL.Path[1:]])
	}))
	t.Cleanup(func() {
		site.CloseClientConnections()
		site.Close()
	})
	return site.URL + "/"
}

func urlTarget(url string, more ...string) string {
	return fmt.Sprintf(`{"target":{"type":"url","url":%q},"settleMs":50%s}`, url, strings.Join(more, ""))
}

func runID(t *testing.T, result string) string {
	t.Helper()
	id := hosttest.ParseJSON(t, result).Get("structuredContent").GetString("runId")
	if id == "" {
		t.Fatalf("no run in %s", result)
	}
	return id
}

func runArgs(id string, more ...string) string {
	return fmt.Sprintf(`{"runId":%q%s}`, id, strings.Join(more, ""))
}

func runFile(t *testing.T, host *hosttest.Host, id, glob string) string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(host.Config.Root, ".ads", "runs", id, glob))
	if len(paths) == 0 {
		t.Fatalf("%s has no %s", id, glob)
	}
	data, err := os.ReadFile(paths[len(paths)-1])
	hosttest.Must(t, err)
	return string(data)
}

func TestGates(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/browser/pages.txtar")
	hosttest.Must(t, err)
	host, pages := openUIWithBrowser(t), map[string]string{}
	site := servePages(t, pages)
	for _, file := range archive.Files {
		wanted, body, _ := strings.Cut(string(file.Data), "\n")
		more := ""
		if body[0] == ',' {
			more, body, _ = strings.Cut(body, "\n")
		}
		pages[file.Name] = body
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			hosttest.Contains(t, hosttest.Call(t, host, "ads_render", urlTarget(site+file.Name, phone, more)),
				strings.Split(wanted, " | ")...)
		})
	}
}

func TestTheReportListsWhatIsLeftToAPerson(t *testing.T) {
	t.Parallel()
	host := openUIWithBrowser(t)
	site := servePages(t, map[string]string{"": `<main><h1>Loans</h1><p id="[a](b)" style="color:#fff">Fees</p>
		<iframe title=Map sandbox srcdoc=Map></iframe></main>`})
	id := runID(t, hosttest.Call(t, host, "ads_render", urlTarget(site, phone)))
	hosttest.Contains(t, hosttest.Call(t, host, "ads_evaluate", runArgs(id, rubric)), `"needs_human"`, `"needsReview":[{`,
		"!made without")
	hosttest.Contains(t, runFile(t, host, id, "evaluation/*/report.md"), "## For a person to review\n\n- color-contrast: ",
		`p\#\[a](b) (at default@390x844).`, "## Not checked\n\n- frame: ")
}

func TestARunFromBeforeTheKeyboardWalkClaimsNone(t *testing.T) {
	t.Parallel()
	const id = "run_0_000000000000"
	host := openUI(t)
	hosttest.Write(t, host.Config.Root, ".ads/runs/"+id+"/run.json", `{"status": "complete", "platform": "web", "detectors": ["axe-wcag2a-aa"]}`)
	hosttest.Write(t, host.Config.Root, ".ads/runs/"+id+"/evidence/evidence.json", `{"snapshots": [], "gates": {"axeAvailable": true}}`)
	hosttest.Contains(t, hosttest.Call(t, host, "ads_evaluate", runArgs(id, rubric)), `"needs_human"`,
		"made without the rules of WCAG 2.1 and 2.2 or a walk by keyboard", "!needsReview", "!keyboardWalked")
}

func TestTheTouchTargetIsASetting(t *testing.T) {
	t.Parallel()
	site := servePages(t, map[string]string{"": `<style>button { width: 16px; height: 16px; padding: 0 }</style><main><h1>Tools</h1>
		<p><button id=fits style="width:30px;height:30px">a</button><p><button id=spaced>b</button><p><button id=crowded>c</button><button>d</button></main>`})
	hosttest.Contains(t, hosttest.Call(t, openUIWithBrowser(t, "touchTarget=24"), "ads_render", urlTarget(site, phone)),
		"Touch targets under 24 px: button#crowded, button (", "!#fits", `!"selector":"button#spaced"`)
}

func TestNoSecretOfAURLIsStored(t *testing.T) {
	t.Parallel()
	host := openUIWithBrowser(t)
	site := servePages(t, map[string]string{"": `<main><h1 id=h></h1><dialog><p>Hello</dialog></main>
		<script>h.textContent = new URLSearchParams(location.search).get("token"); throw new Error(location.href)</script>`})
	result := hosttest.Call(t, host, "ads_render",
		urlTarget(site+"?page=2;Api_Key=hunter1&token=hunter2%2Fa&next=%2Fhome%3FApiKey%3Dhunter3#access_token=hunter4",
			phone, `,"waitFor":"[title=hunter1]"`))
	hosttest.Contains(t, result, "did not become visible",
		"?page=2;Api_Key=%5BREDACTED%5D&token=%5BREDACTED%5D&next=%5BREDACTED%5D#access_token=%5BREDACTED%5D", "!hunter")
	hosttest.Contains(t, hosttest.Call(t, host, "ads_evaluate", runArgs(runID(t, result), rubric)), `"blocked"`,
		"Uncaught exception")
	hosttest.Must(t, fs.WalkDir(os.DirFS(host.Config.Root), ".", func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(filepath.Join(host.Config.Root, path)); strings.Contains(string(data), "hunter") {
			t.Errorf("%s holds a secret", path)
		}
		return err
	}))
}

func TestAMistypedRenderIsExplainedAndStoresNothing(t *testing.T) {
	t.Parallel()
	host, site := openUIWithBrowser(t), servePages(t, nil)
	hosttest.Contains(t, hosttest.Call(t, host, "ads_render", urlTarget(site, `,"states":["1x"]`)), "VALIDATION_ERROR",
		"[A-Za-z]")
	hosttest.Contains(t, hosttest.Call(t, host, "ads_render", urlTarget("localhost:3000")), "VALIDATION_ERROR", "add http://")
	hosttest.Contains(t, hosttest.Call(t, host, "ads_render", urlTarget(site, phone, `,"waitFor":"##"`)),
		"VALIDATION_ERROR", "is not a CSS selector")
	if _, err := os.Stat(filepath.Join(host.Config.Root, ".ads")); err == nil {
		t.Error("a run was stored")
	}
}

func TestATimeoutKeepsTheSnapshotsTaken(t *testing.T) {
	host := openUIWithBrowser(t, "timeoutMs=10000") // not in parallel, so that the sound state is done by then
	site := servePages(t, map[string]string{"": `<main><h1>Loans</h1></main><script>while (location.hash) {}</script>`})
	result := hosttest.Call(t, host, "ads_render", urlTarget(site, phone, `,"states":["stuck"]`))
	hosttest.Contains(t, result, `"blocked"`, "Not captured: it timed out after 10000 ms (at stuck@390x844)",
		"screenshots/default-390x844.png", "!stuck-390x844.png")
	hosttest.Contains(t, runFile(t, host, runID(t, result), "evidence/default-390x844.png"), "PNG")
	hosttest.Contains(t, hosttest.Call(t, host, "ads_render", urlTarget(site, phone)), `"complete"`)
}

// BenchmarkRender captures four states at two viewports. Cold includes starting Chromium.
func BenchmarkRender(b *testing.B) {
	site := servePages(b, map[string]string{"": statesPage})
	render := func(b *testing.B, host *hosttest.Host) {
		result, err := host.CallTool(b.Context(), "ads_render",
			fmt.Appendf(nil, `{"target":{"type":"url","url":%q},"states":["loading","empty","error"]}`, site))
		if err != nil || result.Get("structuredContent").GetString("status") != "complete" {
			b.Fatal(result, err)
		}
	}
	warm := openUIWithBrowser(b)
	render(b, warm)
	b.Run("warm", func(b *testing.B) {
		for b.Loop() {
			render(b, warm)
		}
	})
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			render(b, openUI(b))
		}
	})
}
