package hosting_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/server"
	"github.com/proviso-mcp/proviso/host/internal/server/auth"
	"github.com/proviso-mcp/proviso/host/internal/server/httpserver"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func talkerOnly(t *testing.T) config.Config {
	c := hosttest.Config(t.TempDir())
	c.Plugins, c.PluginPaths = []string{"none"}, []string{hosttest.TestPlugin(t, "talker")}
	return c
}

func TestStaticTokensFollowTheirFile(t *testing.T) {
	t.Parallel()
	tokens, list := hosttest.NewTokenFile(t), hosttest.Request(1, "tools/list", "")
	reader := tokens.Add(t, "ada", "north", "read")
	e := hosttest.ServeHTTP(t, t.TempDir(), "--tokens", string(tokens))
	hosttest.Contains(t, e.WithHeaders("X-AsDecided-Principal", "ada").Fetch("POST", list), "HTTP 401",
		"Www-Authenticate: Bearer", "!invalid_token")
	hosttest.Contains(t, e.WithPath("/mcp?access_token="+reader).Fetch("POST", list), "HTTP 401")
	hosttest.Contains(t, e.WithToken(reader).Call("sd_project_create", `{"name":"Mine"}`), "HTTP 403",
		`scope="read write", error="insufficient_scope"`)

	writer := e.WithToken(tokens.Add(t, "bo", "north", "write"))
	hosttest.Contains(t, writer.Call("sd_project_create", `{"name":"Ours"}`), "HTTP 200", "projectId")
	hosttest.Contains(t, writer.Fetch("POST", hosttest.Request(1, "resources/read", `"uri":"docs://index"`)), "HTTP 403")
	hosttest.Contains(t, e.WithToken(reader).Call("sd_project_list", "{}"), "Ours")

	saved, err := os.ReadFile(string(tokens))
	hosttest.Must(t, err)
	hosttest.Contains(t, string(saved), "!"+reader)
	for _, c := range [][2]string{
		{"\uFEFF" + strings.ReplaceAll(string(saved), "\n", "\r\n\r\n"), "HTTP 200"},
		{strings.Replace(string(saved), "{", `{"expires":"2020-01-01T00:00:00Z",`, 1), "has expired"},
		{strings.Replace(string(saved), "{", `{"expiry":"2020-01-01T00:00:00Z",`, 1), "HTTP 503"},
		{"", "revoked"}, {string(saved[:20]), "HTTP 503"},
	} {
		hosttest.Must(t, os.WriteFile(string(tokens), []byte(c[0]), 0o600))
		hosttest.Contains(t, e.WithToken(reader).Fetch("POST", list), c[1])
	}
	hosttest.Contains(t, e.WithPath("/readyz").Fetch("GET", ""), "HTTP 503", "!tokens.jsonl")
	hosttest.Contains(t, e.WithPath("/healthz").Fetch("GET", ""), "HTTP 200")
	hosttest.Contains(t, e.AwaitLog("entry 1"), "!"+reader)
}

func TestNotificationsStayInTheirTenantAndEndWithTheToken(t *testing.T) {
	hosttest.SkipIfShort(t, "it waits")
	t.Parallel()
	tokens := hosttest.NewTokenFile(t)
	ada, bo := tokens.Add(t, "ada", "north", "read", "write"), tokens.Add(t, "bo", "south", "read")
	e := hosttest.ServeHTTPInProcess(t, talkerOnly(t),
		httpserver.Options{Verifier: tokens.Verifier(t), Patience: 3 * time.Second})
	north, south := e.WithToken(ada).Subscribe(`{"promptsListChanged":true}`),
		e.WithToken(bo).Subscribe(`{"promptsListChanged":true}`)
	hosttest.Contains(t, e.WithToken(ada).Call("announce", "{}"), "announced")
	north.Await("prompts/list_changed")
	hosttest.Must(t, auth.EditTokens(string(tokens), func(all []auth.Token) ([]auth.Token, error) { return all[:1], nil }))
	hosttest.Contains(t, south.ReadAll(), "!list_changed")
	e.WithToken(ada).Call("announce", "{}")
	north.Await("prompts/list_changed")
}

func TestASubscriptionIsReadAsItsSubscriber(t *testing.T) {
	t.Parallel()
	tokens := hosttest.NewTokenFile(t)
	ada := tokens.Add(t, "ada", "north", "read", "write")
	c := hosttest.Config(t.TempDir())
	c.Plugins = []string{"board"}
	e := hosttest.ServeHTTPInProcess(t, c, httpserver.Options{Verifier: tokens.Verifier(t)}).WithToken(ada)
	listening := e.Subscribe(`{"resourceSubscriptions":["task://board"]}`)
	hosttest.Contains(t, e.Call("create_task", `{"title":"Oil the tram"}`), "todo")
	listening.Await("resources/updated")
}

func TestASessionIsItsPrincipalsAndCanBeCalledBack(t *testing.T) {
	t.Parallel()
	tokens := hosttest.NewTokenFile(t)
	ada, adaReading := tokens.Add(t, "ada", "north", "read", "write"), tokens.Add(t, "ada", "north", "read")
	bo, namesake := tokens.Add(t, "bo", "north", "read"), tokens.Add(t, "ada", "south", "read")
	e := hosttest.ServeHTTPInProcess(t, talkerOnly(t),
		httpserver.Options{Verifier: tokens.Verifier(t), Sessions: true, Concurrency: 1})
	session := e.WithToken(adaReading).WithSession().WithToken(ada) // each request's own token counts
	for _, method := range []string{"POST", "GET", "DELETE"} {
		hosttest.Contains(t, session.WithToken(bo).Fetch(method, hosttest.Request(1, "ping", "")), "HTTP 403")
		hosttest.Contains(t, session.WithToken(namesake).Fetch(method, hosttest.Request(1, "ping", "")), "HTTP 404")
	}
	standing := session.Stream("GET", "")
	hosttest.Contains(t, e.WithToken(ada).CallStateless("announce", `"arguments":{}`), "announced")
	standing.Await("prompts/list_changed")

	call := session.Stream("POST", hosttest.ToolCall(5, "greet", "{}"))
	asked := regexp.MustCompile(`"id":(\d+)`).FindStringSubmatch(call.Await("elicitation/create"))[1]
	hosttest.Contains(t, session.Fetch("POST",
		`{"jsonrpc":"2.0","id":`+asked+`,"result":{"action":"accept","content":{"name":"Ada"}}}`), "HTTP 202")
	hosttest.Contains(t, call.ReadAll(), "Ada", "!isError")

	// Ending a session waits for its calls, so this one must end with its connection.
	left := session.Stream("POST", hosttest.ToolCall(6, "greet", "{}"))
	left.Await("elicitation/create")
	left.Close()
	hosttest.Contains(t, session.Fetch("DELETE", ""), "HTTP 204")
	hosttest.Contains(t, session.Call("guests", "{}"), "HTTP 404")
}

func TestTheOldestSessionMakesRoom(t *testing.T) {
	hosttest.SkipIfShort(t, "it is large")
	t.Parallel()
	e := hosttest.ServeHTTPInProcess(t, talkerOnly(t), httpserver.Options{Sessions: true})
	standing, second := e.WithSession().Stream("GET", ""), e.WithSession()
	for range 999 {
		e.WithSession()
	}
	standing.ReadAll()
	hosttest.Contains(t, second.Fetch("POST", hosttest.Request(1, "ping", "")), "HTTP 200")
}

func TestTheIdlestTenantMakesRoom(t *testing.T) {
	hosttest.SkipIfShort(t, "it is large")
	t.Parallel()
	tenants := server.NewTenants(t.Context(), hosttest.Open(t, talkerOnly(t)), "", nil)
	send := func(tenant int, session, body string) *httptest.ResponseRecorder {
		ctx := identity.With(t.Context(), identity.Caller{Remote: true, Principal: "ada", Tenant: fmt.Sprint(tenant)})
		w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, "POST", "/", strings.NewReader(body))
		r.Header = http.Header{"Content-Type": {"application/json"}, "Mcp-Session-Id": {session}}
		hosttest.Must(t, tenants.Serve(w, r, server.InSession))
		return w
	}
	var sessions []string
	for tenant := range 1025 {
		sessions = append(sessions, send(tenant, "", hosttest.InitializeRequest).Header().Get("Mcp-Session-Id"))
	}
	hosttest.Contains(t, send(1, sessions[1], hosttest.Request(1, "ping", "")).Body.String(), "result")
	hosttest.Contains(t, send(0, sessions[0], hosttest.Request(1, "ping", "")).Body.String(), "session not found")
}

func TestWithoutASessionOnlyANewerClientIsAskedAndAnyReplicaTakesTheAnswer(t *testing.T) {
	t.Parallel()
	tokens, c := hosttest.NewTokenFile(t), talkerOnly(t)
	ada := tokens.Add(t, "ada", "north", "read", "write")
	others := []string{tokens.Add(t, "bo", "north", "write"), tokens.Add(t, "ada", "south", "write")}
	replica := func(key string) hosttest.Endpoint {
		return hosttest.ServeHTTPInProcess(t, c, httpserver.Options{Verifier: tokens.Verifier(t), Key: key}).WithToken(ada)
	}
	first, second := replica("shared"), replica("shared")
	hosttest.Contains(t, first.Fetch("POST", hosttest.InitializeRequest), "HTTP 200", "!Mcp-Session-Id")
	hosttest.Contains(t, first.Call("greet", "{}"), "HTTP 200", "UNSUPPORTED")
	hosttest.Contains(t, first.Call("guests", "{}"), "said", "!arrived")

	state := hosttest.ResponseBody(t, first.CallStateless("greet", `"arguments":{}`)).Get("result").GetString("requestState")
	answered := fmt.Sprintf(`"arguments":{},"requestState":%q,"inputResponses":{"name":{"action":"accept","content":{"name":"Ada"}}}`, state)
	for _, e := range []hosttest.Endpoint{replica(""), second.WithToken(others[0]), second.WithToken(others[1])} {
		hosttest.Contains(t, e.CallStateless("greet", answered), "requestState is not one that this server gave")
	}
	hosttest.Contains(t, second.CallStateless("greet", answered), "Ada", `"complete"`)
}
