package hosting_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/server/httpserver"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestRatesCountForwardedAddressesOnlyFromATrustedProxy(t *testing.T) {
	t.Parallel()
	c, ping := hosttest.Config(t.TempDir()), hosttest.Request(1, "ping", "")
	from := func(e hosttest.Endpoint, hops string) string {
		return e.WithHeaders("X-Forwarded-For", hops).Fetch("POST", ping)
	}

	direct := hosttest.ServeHTTPInProcess(t, c, httpserver.Options{Rate: 1})
	hosttest.Contains(t, from(direct, "192.0.2.1"), "HTTP 200")
	hosttest.Contains(t, from(direct.WithHeaders("X-AsDecided-Principal", "another"), "192.0.2.2"), "HTTP 429", "Retry-After: ")

	proxied := hosttest.ServeHTTPInProcess(t, c,
		httpserver.Options{Rate: 1, Front: httpserver.Front{Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}})
	for _, c := range [][2]string{
		{"192.0.2.1", "200"}, {"192.0.2.2", "200"}, {"192.0.2.3, 192.0.2.1", "429"}, {"192.0.2.2:80, 127.0.0.9", "429"},
		{"2001:db8::1", "200"}, {"2001:db8::2", "429"},
	} {
		hosttest.Contains(t, from(proxied, c[0]), "HTTP "+c[1])
	}

	tokens := hosttest.NewTokenFile(t)
	ada, bo := tokens.Add(t, "ada", "north"), tokens.Add(t, "bo", "north")
	e := hosttest.ServeHTTPInProcess(t, c, httpserver.Options{Rate: 2, Verifier: tokens.Verifier(t)})
	for _, c := range [][3]string{
		{"wrong", ping, "401"}, {"wrong", ping, "401"}, {"wrong", ping, "429"},
		{ada, "[" + ping + "," + hosttest.Request(2, "ping", "") + "]", "200"}, {ada, ping, "429"}, {bo, ping, "200"},
	} {
		hosttest.Contains(t, e.WithToken(c[0]).Fetch("POST", c[1]), "HTTP "+c[2])
	}
}

func TestARouteHasItsCallerItsLimitAndAPlace(t *testing.T) {
	t.Parallel()
	tokens, arrived, released := hosttest.NewTokenFile(t), make(chan bool), make(chan bool)
	ada, bo := tokens.Add(t, "ada", "north", identity.Read), tokens.Add(t, "bo", "south")
	e := hosttest.ServeHTTPInProcess(t, hosttest.Config(t.TempDir()),
		httpserver.Options{Concurrency: 1, Verifier: tokens.Verifier(t), Routes: []httpserver.Route{
			{Pattern: "PUT /echo/{name}", Limit: 2 << 20, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				n, _ := io.Copy(io.Discard, r.Body)
				fmt.Fprintf(w, "%s %d %+v", r.PathValue("name"), n, identity.From(r.Context()))
			})},
			{Pattern: "GET /wait", Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) { arrived <- true; <-released })},
		}}).WithToken(ada)
	echo, large := e.WithPath("/echo/a"), strings.Repeat("a", 2<<20)
	hosttest.Contains(t, echo.WithHeaders("X-AsDecided-Principal", "Zoë").Fetch("PUT", large),
		"a 2097152 {Remote:true Asserted:Zoë Connection: Principal:ada Tenant:north Scopes:[read]")
	hosttest.Contains(t, echo.Fetch("PUT", large+"a"), "HTTP 413")
	hosttest.Contains(t, echo.WithToken("wrong").Fetch("PUT", ""), "HTTP 401")
	hosttest.Contains(t, echo.WithHeaders("Origin", "https://elsewhere.example").Fetch("PUT", ""), "HTTP 403")

	e.Subscribe(`{"toolsListChanged":true}`) // which takes no call's place
	done, ping := make(chan string), hosttest.Request(1, "ping", "")
	go func() { done <- e.WithPath("/wait").Fetch("GET", "") }()
	<-arrived
	hosttest.Contains(t, e.Fetch("POST", ping), "HTTP 429", "Retry-After: 1")
	hosttest.Contains(t, e.Fetch("POST", `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`), "HTTP 202")
	hosttest.Contains(t, e.WithToken(bo).Fetch("POST", ping), "HTTP 200")
	close(released)
	hosttest.Contains(t, <-done+e.Fetch("POST", ping), "!HTTP 429")
}

func TestSlowClientsAreDropped(t *testing.T) {
	hosttest.SkipIfShort(t, "it waits")
	t.Parallel()
	stopped := make(chan error)
	e := hosttest.ServeHTTPInProcess(t, hosttest.Config(t.TempDir()),
		httpserver.Options{Patience: 1500 * time.Millisecond, Routes: []httpserver.Route{
			{Pattern: "GET /endless", Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				var err error
				for err == nil {
					_, err = w.Write(make([]byte, 1<<20))
				}
				stopped <- err
			})},
		}})
	begin := func(text string) net.Conn {
		conn, err := net.Dial("tcp", strings.TrimPrefix(e.WithPath("").URL, "http://"))
		hosttest.Must(t, err)
		t.Cleanup(func() { conn.Close() })
		fmt.Fprint(conn, text)
		return conn
	}
	const start = " HTTP/1.1\r\nHost: localhost\r\n"
	noHeaders, noBody := begin("POST /mcp"+start), begin("POST /mcp"+start+"Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{")
	begin("GET /endless" + start + "\r\n")
	_, _ = io.ReadAll(noHeaders)
	reply, _ := io.ReadAll(noBody)
	hosttest.Contains(t, string(reply), "408")
	hosttest.Contains(t, (<-stopped).Error(), "timeout")
}
