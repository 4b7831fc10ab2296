package e2e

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
	c, ping := hosttest.Config(t.TempDir()), request(1, "ping", "")
	from := func(e endpoint, hops string) string { return e.sending("X-Forwarded-For", hops).fetch("POST", ping) }

	direct := openGateway(t, c, httpserver.Options{Rate: 1})
	holds(t, from(direct, "192.0.2.1"), "HTTP 200")
	holds(t, from(direct.sending("X-AsDecided-Principal", "another"), "192.0.2.2"), "HTTP 429", "Retry-After: ")

	proxied := openGateway(t, c, httpserver.Options{Rate: 1, Front: httpserver.Front{Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}})
	for _, c := range [][2]string{
		{"192.0.2.1", "200"}, {"192.0.2.2", "200"}, {"192.0.2.3, 192.0.2.1", "429"}, {"192.0.2.2:80, 127.0.0.9", "429"},
		{"2001:db8::1", "200"}, {"2001:db8::2", "429"},
	} {
		holds(t, from(proxied, c[0]), "HTTP "+c[1])
	}

	tokens := newTokenFile(t)
	ada, bo := tokens.add(t, "ada", "north"), tokens.add(t, "bo", "north")
	e := openGateway(t, c, httpserver.Options{Rate: 2, Verifier: tokens.verifier(t)})
	for _, c := range [][3]string{
		{"wrong", ping, "401"}, {"wrong", ping, "401"}, {"wrong", ping, "429"},
		{ada, "[" + ping + "," + request(2, "ping", "") + "]", "200"}, {ada, ping, "429"}, {bo, ping, "200"},
	} {
		holds(t, e.bearing(c[0]).fetch("POST", c[1]), "HTTP "+c[2])
	}
}

func TestARouteHasItsCallerItsLimitAndAPlace(t *testing.T) {
	t.Parallel()
	tokens, arrived, released := newTokenFile(t), make(chan bool), make(chan bool)
	ada, bo := tokens.add(t, "ada", "north", identity.Read), tokens.add(t, "bo", "south")
	e := openGateway(t, hosttest.Config(t.TempDir()), httpserver.Options{Concurrency: 1, Verifier: tokens.verifier(t), Routes: []httpserver.Route{
		{Pattern: "PUT /echo/{name}", Limit: 2 << 20, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			n, _ := io.Copy(io.Discard, r.Body)
			fmt.Fprintf(w, "%s %d %+v", r.PathValue("name"), n, identity.From(r.Context()))
		})},
		{Pattern: "GET /wait", Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) { arrived <- true; <-released })},
	}}).bearing(ada)
	echo, large := e.at("/echo/a"), strings.Repeat("a", 2<<20)
	holds(t, echo.sending("X-AsDecided-Principal", "Zoë").fetch("PUT", large), "a 2097152 {Remote:true Asserted:Zoë Principal:ada Tenant:north Scopes:[read]")
	holds(t, echo.fetch("PUT", large+"a"), "HTTP 413")
	holds(t, echo.bearing("wrong").fetch("PUT", ""), "HTTP 401")
	holds(t, echo.sending("Origin", "https://elsewhere.example").fetch("PUT", ""), "HTTP 403")

	e.listenFor(`{"toolsListChanged":true}`) // which takes no call's place
	done, ping := make(chan string), request(1, "ping", "")
	go func() { done <- e.at("/wait").fetch("GET", "") }()
	<-arrived
	holds(t, e.fetch("POST", ping), "HTTP 429", "Retry-After: 1")
	holds(t, e.fetch("POST", `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`), "HTTP 202")
	holds(t, e.bearing(bo).fetch("POST", ping), "HTTP 200")
	close(released)
	holds(t, <-done+e.fetch("POST", ping), "!HTTP 429")
}

func TestSlowClientsAreDropped(t *testing.T) {
	t.Parallel()
	stopped := make(chan error)
	e := openGateway(t, hosttest.Config(t.TempDir()), httpserver.Options{Patience: 1500 * time.Millisecond, Routes: []httpserver.Route{
		{Pattern: "GET /endless", Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			var err error
			for err == nil {
				_, err = w.Write(make([]byte, 1<<20))
			}
			stopped <- err
		})},
	}})
	begin := func(text string) net.Conn {
		conn, err := net.Dial("tcp", strings.TrimPrefix(e.at("").url, "http://"))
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
	holds(t, string(reply), "408")
	holds(t, (<-stopped).Error(), "timeout")
}
