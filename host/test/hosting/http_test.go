package e2e

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestHTTPGivesThePayloadsOfStdio(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	hosttest.Write(t, root, "docs/tram.md", "# Trams\n\nThe tram stops here.")
	e, older, newer := serveOverHTTP(t, root, "--plugins", "docs"), serve(t, root, "--plugins", "docs").initialize("2025-11-25"), serve(t, root, "--plugins", "docs")
	for _, c := range [][3]string{
		{"tools/list"}, {"prompts/list"}, {"resources/list"}, {"resources/read", "docs://index", `"uri":"docs://index",`},
		{"tools/call", "search_docs", `"name":"search_docs","arguments":{"query":"tram"},`}, {"tools/call", "none", `"name":"none",`},
	} {
		for line, pair := range map[string]struct {
			stdio process
			http  endpoint
		}{
			request(1, c[0], c[2]+`"_meta":{}`): {older, e.sending("MCP-Protocol-Version", "2025-11-25")},
			request(1, c[0], c[2]+newerMeta):    {newer, e.newer(c[0], c[1])},
		} {
			if got, want := bodyOf(t, pair.http.fetch("POST", line)), pair.stdio.ask(line); got.String() != want.String() {
				t.Errorf("%s\nover HTTP: %s\non stdio:  %s", line, got, want)
			}
		}
	}
}

func TestRequestsAreCheckedBeforeDispatch(t *testing.T) {
	t.Parallel()
	e := serveOverHTTP(t, t.TempDir(), "--allowed-origin", "https://App.example:443/")
	ping, search := request(3, "ping", ""), request(3, "tools/call", `"name":"search_docs","arguments":{"query":"a-private-word"},`+newerMeta)
	routed, padded := e.newer("tools/call", "search_docs"), ping+strings.Repeat(" ", 1<<20-len(ping))
	const principal = "X-AsDecided-Principal"
	for _, c := range []struct {
		endpoint
		body, want string
	}{
		{e, "\uFEFF" + ping + "\r\n", "HTTP 200|Content-Type: application/json|!Mcp-Session-Id"},
		{e, `{"jsonrpc":"2.0","method":"notifications/initialized"}`, "HTTP 202"}, {e, `{"jsonrpc":"2.0","method":"no/such"}`, "HTTP 202"},
		{e, "[" + ping + "," + request(4, "subscriptions/listen", "") + "]", "HTTP 400|in a batch"},
		{e, "[" + ping + "," + request(4, "ping", "") + "]", `HTTP 200|"id":3|"id":4`},
		{e, "[" + strings.Repeat(ping+",", 100) + ping + "]", "HTTP 400|to 100"},
		{e, "", "HTTP 400|-32700"}, {e, strings.Repeat("[", 100_000), "HTTP 400|-32700"}, {e, `{"id":1}`, "HTTP 400|-32600"},
		{e, padded, "HTTP 200"}, {e, padded + " ", "HTTP 413"}, {e, strings.Repeat(padded, 20), "HTTP 413"},
		{e, request(3, "no/such", ""), `HTTP 200|-32601|"id":3`},
		{e.newer("no/such", ""), request(3, "no/such", newerMeta), "HTTP 404|-32601"},
		{e.at("/other"), ping, "HTTP 404"}, {e.at("/mcp/"), ping, "HTTP 404"},

		{e.sending("Host", "rebound.example"), ping, "HTTP 403"}, {e.sending("Host", "localhost.rebound.example"), ping, "HTTP 403"},
		{e.sending("Host", "LOCALHOST:1"), ping, "HTTP 200"}, {e.sending("Host", "[::1]:1"), ping, "HTTP 200"},
		{e.sending("Origin", "https://app.example"), ping, "HTTP 200|Allow-Origin: https://app.example"},
		{e.sending("Origin", "https://app.example.org"), ping, "HTTP 403|!Allow-Origin"},
		{e.sending("Origin", "null"), ping, "HTTP 403"}, {e.sending("Origin", "http://127.0.0.1:1"), ping, "HTTP 403"},

		{e.sending("Content-Type", "text/plain"), ping, "HTTP 400"}, {e.sending("Content-Type", "Application/JSON; charset=utf-8"), ping, "HTTP 200"},
		{e.sending("Accept", "text/html"), ping, "HTTP 406"}, {e.sending("Accept", "application/json;q=0, text/*;q=0, */*"), ping, "HTTP 406"},
		{e.sending("Accept", "application/json"), ping, "HTTP 200"}, {e.sending("Accept", "text/event-stream"), ping, "data: {"},

		{routed, search, "HTTP 200"}, {routed.sending("Mcp-Name", "=?base64?c2VhcmNoX2RvY3M=?="), search, "HTTP 200"},
		{routed.sending("Mcp-Name", "check_job"), search, `HTTP 400|-32020|"id":3|"actual":"check_job","expected":"search_docs","header":"Mcp-Name"`},
		{routed.sending("+Mcp-Name", "check_job"), search, "HTTP 400|-32020"}, {routed.sending("Mcp-Method", ""), search, "HTTP 400|-32020"},
		{routed.sending("MCP-Protocol-Version", "2025-11-25"), search, "HTTP 400|-32020"},
		{e.sending("MCP-Protocol-Version", "1999-01-01"), ping, `HTTP 400|"error"`},

		{e.sending(principal, " "), ping, "HTTP 200"}, {e.sending(principal, "a", "+"+principal, "b"), ping, "HTTP 400|-32023"},
		{e.sending(principal, strings.Repeat("a", 513)), ping, "HTTP 400|-32023"}, {e.sending(principal, "a\tb"), ping, "HTTP 400|-32023"},
	} {
		holds(t, c.fetch("POST", c.body), strings.Split(c.want, "|")...)
	}
	holds(t, e.fetch("GET", ""), "HTTP 405", "Allow: POST")
	holds(t, e.sending("Origin", "https://app.example", "Access-Control-Request-Method", "POST").fetch("OPTIONS", ""), "HTTP 204")
	unsized, err := e.open(t.Context(), "POST", io.MultiReader(strings.NewReader(padded+" ")))
	hosttest.Must(t, err)
	if unsized.Body.Close(); unsized.StatusCode != http.StatusRequestEntityTooLarge {
		t.Errorf("a large body with no length got %s", unsized.Status)
	}

	e.use("made_up", "{}")
	holds(t, e.at("/metrics").fetch("GET", ""), `proviso_tool_calls_total{outcome="ok",plugin="docs",tool="search_docs"} 2`,
		`{outcome="error",plugin="",tool=""} 1`, `proviso_http_responses_total{status="413"} `, "!made_up")
	holds(t, e.at("/metrics").sending("X-Forwarded-For", "192.0.2.1").fetch("GET", ""), "HTTP 404")
	holds(t, e.at("/healthz").fetch("GET", "")+e.at("/readyz").fetch("GET", ""), "\nok", "\nready")
	hosttest.Must(t, e.Process.Kill())
	holds(t, events{Reader: e.log}.rest(), "!a-private-word")
}

func TestWithoutAuthenticationOnlyTheOperatorWidensWhatIsPublic(t *testing.T) {
	t.Parallel()
	root, list := t.TempDir(), request(1, "tools/list", "")
	e := serveOverHTTP(t, root)
	holds(t, e.started, "read-only", "claims, docs")
	holds(t, e.fetch("POST", list), "search_docs", "check_job", "!get_artifact", "!sd_method_list")

	hosttest.Write(t, root, "proviso.cue", `plugins: ["docs", "decisions", "methods"], readOnly: false`)
	holds(t, serveOverHTTP(t, root).fetch("POST", list), "search_docs", `!"check_job"`, "!get_artifact", "!sd_method_list")
	holds(t, serveOverHTTP(t, root, "--config", filepath.Join(root, "proviso.cue")).fetch("POST", list), "get_artifact", `!"sd_project_create"`)
	holds(t, serveOverHTTP(t, root, "--plugins", "all", "--read-only=false").use("sd_project_create", `{"name":"Mine"}`), "DENIED")
	if entries, _ := os.ReadDir(root); len(entries) != 1 {
		t.Errorf("the root now holds %v", entries)
	}
}

func TestAStopFinishesCallsAndEndsStreams(t *testing.T) {
	t.Parallel()
	tokens, home := newTokenFile(t), newSite(t)
	token := tokens.add(t, "ada", "north", "read", "write")
	e := serveOverHTTP(t, t.TempDir(), "--tokens", string(tokens), "--plugin", courier(t, home), "--grant", "courier:http="+home.host).bearing(token)
	listening, arrived, released, replied := e.listenFor(`{"toolsListChanged":true}`), make(chan bool), make(chan bool), make(chan string)
	home.meanwhile = func() { arrived <- true; <-released }
	go func() { replied <- e.use("send", to(home.URL+"/meanwhile", `,"then":"count"`)) }()
	<-arrived
	err := e.Process.Signal(os.Interrupt)
	if err == nil {
		listening.rest()
	}
	close(released)
	if holds(t, <-replied, "HTTP 200", `"status":200`); err != nil {
		t.Skip("this system cannot send an interrupt")
	}
	holds(t, events{Reader: e.log}.rest(), "finishing", "!"+token, "!did not finish")
	hosttest.Must(t, e.Wait())
}
