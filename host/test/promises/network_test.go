package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// site is a web server on loopback, which echoes the Authorization header.
type site struct {
	*httptest.Server
	host   string
	visits atomic.Int32
	// meanwhile runs during a request for /meanwhile.
	meanwhile func()
}

func newSite(t *testing.T) *site {
	s := &site{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.visits.Add(1)
		switch r.URL.Path {
		case "/go":
			http.Redirect(w, r, r.URL.RawQuery, http.StatusTemporaryRedirect)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/flood":
			fmt.Fprint(w, strings.Repeat("a", 9<<20))
		case "/meanwhile":
			s.meanwhile()
		case "/hang":
			<-r.Context().Done()
		default:
			w.Header().Set("Echo", r.Header.Get("Authorization"))
			fmt.Fprintf(w, "%s with %q, which is right: %v. ", r.Method, r.Header.Get("Authorization"), r.Header.Get("Authorization") == "Bearer "+secret)
		}
	}))
	t.Cleanup(s.Close)
	s.host = strings.TrimPrefix(s.URL, "http://")
	return s
}

// courier returns the folder of a plugin that asks for a site and its secret.
func courier(t *testing.T, s *site) string {
	t.Helper()
	dir := hosttest.Plugin(t, "testdata/courier")
	edit(t, dir, "plugin.cue", "site.example", s.host)
	edit(t, dir, "plugin.cue", "site.example", s.host)
	return dir
}

func to(url string, more ...string) string {
	return fmt.Sprintf(`{"url":%q%s}`, url, strings.Join(more, ""))
}

func TestHTTPReachesOnlyWhatTheOperatorAllowed(t *testing.T) {
	t.Setenv("SITE_TOKEN", secret)
	home, ally, stranger := newSite(t), newSite(t), newSite(t)
	dir := courier(t, home)

	w := dial(t, stateless, ableToAnswer, "--plugins", "none", "--plugin", dir)
	holds(t, w.call("send", to(home.URL)), "DENIED")
	w.awaitLog("--grant courier:secret=SITE_TOKEN")

	w = dial(t, stateless, ableToAnswer, "--plugins", "none", "--plugin", dir,
		"--grant", "courier:http="+home.host, "--grant", "courier:http="+ally.host, "--grant", "courier:secret=SITE_TOKEN")
	holds(t, w.do("tools/list", ""), `"openWorldHint":true`)
	holds(t, w.call("send", to(home.URL, `,"method":"post"`)), "POST with", "right: true. Bearer [secret SITE_TOKEN]", "!"+secret)
	holds(t, w.call("send", to(home.URL+"/go?"+ally.URL)), `with \"\", which is right: false`)
	holds(t, w.call("send", to(home.URL+"/go?"+stranger.URL)), "DENIED")
	holds(t, w.call("send", to("http://"+home.host+"@"+stranger.host)), "DENIED")
	holds(t, w.call("send", to("file:///etc/hosts")), "DENIED")
	holds(t, w.call("send", to(home.URL+"/loop")), "more than 5 times")
	holds(t, w.call("send", to(home.URL+"/flood")), "8 MiB")
	holds(t, w.call("look", to(home.URL+"/hang")), "TIMEOUT")
	holds(t, w.call("look", to(home.URL, `,"method":"DELETE"`)), "only GET and HEAD")
	holds(t, w.call("send", to(home.URL, `,"method":"POST","then":"ask"`)), "cannot be undone")
	if n := stranger.visits.Load(); n > 0 {
		t.Errorf("a host that was not allowed had %d requests", n)
	}

	w = dial(t, stateless, "{}", "--plugins", "none", "--plugin", hyperModule(t), "--verbose", "--grant", "old:http="+home.host, "--grant", "old:secret=SITE_TOKEN")
	holds(t, w.call("fetch", with(home.URL)), "GET with", "200")
	holds(t, w.call("fetch", with(home.URL+"/go?"+stranger.URL)), "DENIED")
	holds(t, w.call("config", with("SITE_TOKEN")), "[secret SITE_TOKEN]")
	holds(t, w.awaitLog("[secret SITE_TOKEN]"), "!"+secret)
}

func TestAConflictDoesNotRepeatARequestThatActed(t *testing.T) {
	t.Parallel()
	home, c := newSite(t), hosttest.Config(t.TempDir())
	c.PluginPaths, c.Grants = []string{courier(t, home)}, []config.Grant{{Plugin: "courier", Kind: config.GrantHTTP, Value: home.host}}
	host := hosttest.Open(t, c)
	for method, want := range map[string]string{"GET": `"status":200`, "POST": "cannot be undone"} {
		home.meanwhile = sync.OnceFunc(func() { try(t, host, "send", to(home.URL, `,"then":"count"`)) })
		holds(t, try(t, host, "send", to(home.URL+"/meanwhile", `,"then":"count","method":"`+method+`"`)), want)
	}
	if n := home.visits.Load(); n != 5 {
		t.Errorf("there were %d requests, and only the GET should have been repeated", n)
	}
}
