package hosttest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

// Site is a web server on loopback, which echoes the Authorization header.
type Site struct {
	*httptest.Server
	Host     string
	Requests atomic.Int32
	// During runs during a request for /meanwhile.
	During func()
}

// NewSite starts a site, which ends with the test.
func NewSite(t *testing.T) *Site {
	s := &Site{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.Requests.Add(1)
		switch r.URL.Path {
		case "/go":
			http.Redirect(w, r, r.URL.RawQuery, http.StatusTemporaryRedirect)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/flood":
			fmt.Fprint(w, strings.Repeat("a", 9<<20))
		case "/meanwhile":
			s.During()
		case "/hang":
			<-r.Context().Done()
		default:
			w.Header().Set("Echo", r.Header.Get("Authorization"))
			fmt.Fprintf(w, "%s with %q, which is right: %v. ", r.Method, r.Header.Get("Authorization"),
				r.Header.Get("Authorization") == "Bearer "+Secret)
		}
	}))
	t.Cleanup(s.Close)
	s.Host = strings.TrimPrefix(s.URL, "http://")
	return s
}

// CourierPlugin returns the folder of a plugin that asks for a site and its secret.
func CourierPlugin(t *testing.T, s *Site) string {
	t.Helper()
	dir := TestPlugin(t, "courier")
	Replace(t, dir, "plugin.cue", "site.example", s.Host)
	Replace(t, dir, "plugin.cue", "site.example", s.Host)
	return dir
}

// CourierArgs returns the arguments of the courier's tools: a URL, and any more members, each after a comma.
func CourierArgs(url string, more ...string) string {
	return fmt.Sprintf(`{"url":%q%s}`, url, strings.Join(more, ""))
}
