package e2e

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
	c.Plugins, c.PluginPaths = []string{"none"}, []string{hosttest.Plugin(t, "testdata/talker")}
	return c
}

func TestStaticTokensFollowTheirFile(t *testing.T) {
	t.Parallel()
	tokens, list := newTokenFile(t), request(1, "tools/list", "")
	reader := tokens.add(t, "ada", "north", "read")
	e := serveOverHTTP(t, t.TempDir(), "--tokens", string(tokens))
	holds(t, e.sending("X-AsDecided-Principal", "ada").fetch("POST", list), "HTTP 401", "Www-Authenticate: Bearer", "!invalid_token")
	holds(t, e.at("/mcp?access_token="+reader).fetch("POST", list), "HTTP 401")
	holds(t, e.bearing(reader).use("sd_project_create", `{"name":"Mine"}`), "HTTP 403", `scope="read write", error="insufficient_scope"`)

	writer := e.bearing(tokens.add(t, "bo", "north", "write"))
	holds(t, writer.use("sd_project_create", `{"name":"Ours"}`), "HTTP 200", "projectId")
	holds(t, writer.fetch("POST", request(1, "resources/read", `"uri":"docs://index"`)), "HTTP 403")
	holds(t, e.bearing(reader).use("sd_project_list", "{}"), "Ours")

	saved, err := os.ReadFile(string(tokens))
	hosttest.Must(t, err)
	holds(t, string(saved), "!"+reader)
	for _, c := range [][2]string{
		{"\uFEFF" + strings.ReplaceAll(string(saved), "\n", "\r\n\r\n"), "HTTP 200"},
		{strings.Replace(string(saved), "{", `{"expires":"2020-01-01T00:00:00Z",`, 1), "has expired"},
		{strings.Replace(string(saved), "{", `{"expiry":"2020-01-01T00:00:00Z",`, 1), "HTTP 503"},
		{"", "revoked"}, {string(saved[:20]), "HTTP 503"},
	} {
		hosttest.Must(t, os.WriteFile(string(tokens), []byte(c[0]), 0o600))
		holds(t, e.bearing(reader).fetch("POST", list), c[1])
	}
	holds(t, e.at("/readyz").fetch("GET", ""), "HTTP 503", "!tokens.jsonl")
	holds(t, e.at("/healthz").fetch("GET", ""), "HTTP 200")
	holds(t, e.awaitLog("entry 1"), "!"+reader)
}

func TestNotificationsStayInTheirTenantAndEndWithTheToken(t *testing.T) {
	t.Parallel()
	tokens := newTokenFile(t)
	ada, bo := tokens.add(t, "ada", "north", "read", "write"), tokens.add(t, "bo", "south", "read")
	e := openGateway(t, talkerOnly(t), httpserver.Options{Verifier: tokens.verifier(t), Patience: 3 * time.Second})
	north, south := e.bearing(ada).listenFor(`{"promptsListChanged":true}`), e.bearing(bo).listenFor(`{"promptsListChanged":true}`)
	holds(t, e.bearing(ada).use("announce", "{}"), "announced")
	north.until("prompts/list_changed")
	hosttest.Must(t, auth.EditTokens(string(tokens), func(all []auth.Token) ([]auth.Token, error) { return all[:1], nil }))
	holds(t, south.rest(), "!list_changed")
	e.bearing(ada).use("announce", "{}")
	north.until("prompts/list_changed")
}

func TestASubscriptionIsReadAsItsSubscriber(t *testing.T) {
	t.Parallel()
	tokens := newTokenFile(t)
	ada := tokens.add(t, "ada", "north", "read", "write")
	c := hosttest.Config(t.TempDir())
	c.Plugins = []string{"board"}
	e := openGateway(t, c, httpserver.Options{Verifier: tokens.verifier(t)}).bearing(ada)
	listening := e.listenFor(`{"resourceSubscriptions":["task://board"]}`)
	holds(t, e.use("create_task", `{"title":"Oil the tram"}`), "todo")
	listening.until("resources/updated")
}

var beginSession = request(0, "initialize", `"protocolVersion":"2025-11-25","capabilities":{"elicitation":{}},"clientInfo":{"name":"t","version":"1"}`)

func (e endpoint) inSession() endpoint {
	e.t.Helper()
	id := regexp.MustCompile(`Mcp-Session-Id: (\w+)`).FindStringSubmatch(e.fetch("POST", beginSession))
	if id == nil {
		e.t.Fatal("no session began")
	}
	return e.sending("Mcp-Session-Id", id[1])
}

func TestASessionIsItsPrincipalsAndCanBeCalledBack(t *testing.T) {
	t.Parallel()
	tokens := newTokenFile(t)
	ada, adaReading := tokens.add(t, "ada", "north", "read", "write"), tokens.add(t, "ada", "north", "read")
	bo, namesake := tokens.add(t, "bo", "north", "read"), tokens.add(t, "ada", "south", "read")
	e := openGateway(t, talkerOnly(t), httpserver.Options{Verifier: tokens.verifier(t), Sessions: true, Concurrency: 1})
	session := e.bearing(adaReading).inSession().bearing(ada) // each request's own token counts
	for _, method := range []string{"POST", "GET", "DELETE"} {
		holds(t, session.bearing(bo).fetch(method, request(1, "ping", "")), "HTTP 403")
		holds(t, session.bearing(namesake).fetch(method, request(1, "ping", "")), "HTTP 404")
	}
	standing := session.stream("GET", "")
	holds(t, e.bearing(ada).useNewer("announce", `"arguments":{}`), "announced")
	standing.until("prompts/list_changed")

	call := session.stream("POST", toolCall(5, "greet", "{}"))
	asked := regexp.MustCompile(`"id":(\d+)`).FindStringSubmatch(call.until("elicitation/create"))[1]
	holds(t, session.fetch("POST", `{"jsonrpc":"2.0","id":`+asked+`,"result":{"action":"accept","content":{"name":"Ada"}}}`), "HTTP 202")
	holds(t, call.rest(), "Ada", "!isError")

	// Ending a session waits for its calls, so this one must end with its connection.
	left := session.stream("POST", toolCall(6, "greet", "{}"))
	left.until("elicitation/create")
	left.Close()
	holds(t, session.fetch("DELETE", ""), "HTTP 204")
	holds(t, session.use("guests", "{}"), "HTTP 404")
}

func TestTheOldestSessionMakesRoom(t *testing.T) {
	t.Parallel()
	e := openGateway(t, talkerOnly(t), httpserver.Options{Sessions: true})
	standing, second := e.inSession().stream("GET", ""), e.inSession()
	for range 999 {
		e.inSession()
	}
	standing.rest()
	holds(t, second.fetch("POST", request(1, "ping", "")), "HTTP 200")
}

func TestTheIdlestTenantMakesRoom(t *testing.T) {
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
		sessions = append(sessions, send(tenant, "", beginSession).Header().Get("Mcp-Session-Id"))
	}
	holds(t, send(1, sessions[1], request(1, "ping", "")).Body.String(), "result")
	holds(t, send(0, sessions[0], request(1, "ping", "")).Body.String(), "session not found")
}

func TestWithoutASessionOnlyANewerClientIsAskedAndAnyReplicaTakesTheAnswer(t *testing.T) {
	t.Parallel()
	tokens, c := newTokenFile(t), talkerOnly(t)
	ada := tokens.add(t, "ada", "north", "read", "write")
	others := []string{tokens.add(t, "bo", "north", "write"), tokens.add(t, "ada", "south", "write")}
	replica := func(key string) endpoint {
		return openGateway(t, c, httpserver.Options{Verifier: tokens.verifier(t), Key: key}).bearing(ada)
	}
	first, second := replica("shared"), replica("shared")
	holds(t, first.fetch("POST", beginSession), "HTTP 200", "!Mcp-Session-Id")
	holds(t, first.use("greet", "{}"), "HTTP 200", "UNSUPPORTED")
	holds(t, first.use("guests", "{}"), "said", "!arrived")

	state := bodyOf(t, first.useNewer("greet", `"arguments":{}`)).Get("result").GetString("requestState")
	answered := fmt.Sprintf(`"arguments":{},"requestState":%q,"inputResponses":{"name":{"action":"accept","content":{"name":"Ada"}}}`, state)
	for _, e := range []endpoint{replica(""), second.bearing(others[0]), second.bearing(others[1])} {
		holds(t, e.useNewer("greet", answered), "requestState is not one that this server gave")
	}
	holds(t, second.useNewer("greet", answered), "Ada", `"complete"`)
}
