package e2e

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/server/auth"
	"github.com/proviso-mcp/proviso/host/internal/server/httpserver"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// endpoint is a server on loopback, and the headers that one client sends it.
type endpoint struct {
	process
	url     string
	started string // what it logged until it was serving
	headers []string
}

func serveOverHTTP(t *testing.T, root string, flags ...string) endpoint {
	t.Helper()
	p := serve(t, root, append([]string{"--transport", "http", "--port", "0", "--audit", filepath.Join(t.TempDir(), "audit.jsonl")}, flags...)...)
	started := p.awaitLog("serving http")
	_, address, _ := strings.Cut(started, "serving ")
	return endpoint{process: p, url: strings.TrimSpace(address), started: started}
}

// openGateway serves in this process, for options that have no flag.
func openGateway(t *testing.T, c config.Config, o httpserver.Options) endpoint {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	hosttest.Must(t, err)
	c.Hosted, c.Audit = true, filepath.Join(t.TempDir(), "audit.jsonl")
	o.Path, o.URL = "/mcp", &url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/mcp"}
	o.Rate, o.Concurrency, o.Patience = cmp.Or(o.Rate, 10_000), cmp.Or(o.Concurrency, 8), cmp.Or(o.Patience, time.Minute)
	g := httpserver.New(hosttest.Open(t, c), o)
	var serving sync.WaitGroup
	serving.Go(func() { _ = g.Serve(t.Context(), listener, log.New(t.Output(), "", 0)) })
	t.Cleanup(serving.Wait)
	return endpoint{process: process{t: t}, url: o.URL.String()}
}

// sending adds names and values of headers. One with an empty value is removed, and "+Name" is repeated.
func (e endpoint) sending(headers ...string) endpoint {
	e.headers = append(e.headers[:len(e.headers):len(e.headers)], headers...)
	return e
}

func (e endpoint) bearing(token string) endpoint { return e.sending("Authorization", "Bearer "+token) }

func (e endpoint) at(path string) endpoint {
	e.url = strings.TrimSuffix(e.url, "/mcp") + path
	return e
}

func (e endpoint) open(ctx context.Context, method string, body io.Reader) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, method, e.url, body)
	if err != nil {
		return nil, err
	}
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	for i := 0; i < len(e.headers); i += 2 {
		name, again := strings.CutPrefix(e.headers[i], "+")
		if !again {
			r.Header.Del(name)
		}
		if e.headers[i+1] != "" {
			r.Header.Add(name, e.headers[i+1])
		}
	}
	r.Host, r.Close = r.Header.Get("Host"), true
	return http.DefaultClient.Do(r)
}

// fetch returns the status, the headers and the body as one text.
func (e endpoint) fetch(method, body string) string {
	response, err := e.open(context.WithoutCancel(e.t.Context()), method, strings.NewReader(body))
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	var all strings.Builder
	fmt.Fprintf(&all, "HTTP %d\n", response.StatusCode)
	_ = response.Header.Write(&all)
	all.WriteString("\n")
	_, _ = io.Copy(&all, response.Body)
	return all.String()
}

// use calls a tool as an older client does.
func (e endpoint) use(tool, arguments string) string {
	return e.fetch("POST", toolCall(1, tool, arguments))
}

const newerMeta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}}`

func (e endpoint) newer(method, name string) endpoint {
	return e.sending("MCP-Protocol-Version", stateless, "Mcp-Method", method, "Mcp-Name", name)
}

func (e endpoint) useNewer(tool, params string) string {
	return e.newer("tools/call", tool).fetch("POST", request(1, "tools/call", fmt.Sprintf(`"name":%q,%s,%s`, tool, params, newerMeta)))
}

// events is an open stream.
type events struct {
	t *testing.T
	*bufio.Reader
	io.Closer
}

func (e endpoint) stream(method, body string) events {
	e.t.Helper()
	response, err := e.open(e.t.Context(), method, strings.NewReader(body))
	hosttest.Must(e.t, err)
	e.t.Cleanup(func() { response.Body.Close() })
	return events{e.t, bufio.NewReader(response.Body), response.Body}
}

func (e endpoint) listenFor(notifications string) events {
	e.t.Helper()
	s := e.newer("subscriptions/listen", "").stream("POST", request(7, "subscriptions/listen", `"notifications":`+notifications+","+newerMeta))
	s.until("acknowledged")
	return s
}

func (s events) until(text string) string {
	s.t.Helper()
	return process{t: s.t, log: s.Reader}.awaitLog(text)
}

// rest waits for the stream's end.
func (s events) rest() string {
	rest, _ := io.ReadAll(s)
	return string(rest)
}

func bodyOf(t *testing.T, fetched string) *jsontree.Value {
	t.Helper()
	_, body, _ := strings.Cut(fetched, "\r\n\n")
	parsed, err := jsontree.Parse([]byte(body))
	if err != nil {
		t.Fatalf("%v: %s", err, fetched)
	}
	return parsed
}

// tokenFile is the path of a file of static tokens.
type tokenFile string

func newTokenFile(t *testing.T) tokenFile {
	return tokenFile(filepath.Join(t.TempDir(), "tokens.jsonl"))
}

func (f tokenFile) add(t *testing.T, principal, tenant string, scopes ...identity.Scope) string {
	t.Helper()
	token := auth.Token{Principal: principal, Tenant: tenant, Scopes: scopes}
	secret, err := token.Mint()
	hosttest.Must(t, err)
	hosttest.Must(t, auth.EditTokens(string(f), func(all []auth.Token) ([]auth.Token, error) { return append(all, token), nil }))
	return secret
}

func (f tokenFile) verifier(t *testing.T) auth.Verifier {
	t.Helper()
	file, err := auth.OpenFile(string(f))
	hosttest.Must(t, err)
	return auth.Verifier{File: file}
}
