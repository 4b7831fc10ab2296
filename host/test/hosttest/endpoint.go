package hosttest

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
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/server/httpserver"
)

// Endpoint is a server on loopback, and the headers that one client sends it.
type Endpoint struct {
	Server
	URL        string
	StartupLog string // what it logged until it was serving
	headers    []string
}

// ServeHTTP starts `proviso serve` on a free port, with an audit log of its own.
func ServeHTTP(t *testing.T, root string, flags ...string) Endpoint {
	t.Helper()
	p := Serve(t, root, append([]string{"--transport", "http", "--port", "0", "--audit",
		filepath.Join(t.TempDir(), "audit.jsonl")}, flags...)...)
	started := p.AwaitLog("serving http")
	_, address, _ := strings.Cut(started, "serving ")
	return Endpoint{Server: p, URL: strings.TrimSpace(address), StartupLog: started}
}

// ServeHTTPInProcess serves in this process, for options that have no flag.
func ServeHTTPInProcess(t *testing.T, c Options, o httpserver.Options) Endpoint {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	c.Hosted, c.Audit = true, filepath.Join(t.TempDir(), "audit.jsonl")
	o.Path, o.URL = "/mcp", &url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/mcp"}
	o.Rate, o.Concurrency, o.Patience = cmp.Or(o.Rate, 10_000), cmp.Or(o.Concurrency, 8), cmp.Or(o.Patience, time.Minute)
	g := httpserver.New(Open(t, c), o)
	var serving sync.WaitGroup
	serving.Go(func() { _ = g.Serve(t.Context(), listener, log.New(t.Output(), "", 0)) })
	t.Cleanup(serving.Wait)
	return Endpoint{Server: Server{T: t}, URL: o.URL.String()}
}

// WithHeaders adds names and values of headers. One with an empty value is removed, and "+Name" is repeated.
func (e Endpoint) WithHeaders(headers ...string) Endpoint {
	e.headers = append(e.headers[:len(e.headers):len(e.headers)], headers...)
	return e
}

// WithToken sends a bearer token.
func (e Endpoint) WithToken(token string) Endpoint {
	return e.WithHeaders("Authorization", "Bearer "+token)
}

// WithPath addresses another path of the same server.
func (e Endpoint) WithPath(path string) Endpoint {
	e.URL = strings.TrimSuffix(e.URL, "/mcp") + path
	return e
}

// Do sends a request with the endpoint's headers.
func (e Endpoint) Do(ctx context.Context, method string, body io.Reader) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, method, e.URL, body)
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

// Fetch returns the status, the headers and the body as one text.
func (e Endpoint) Fetch(method, body string) string {
	response, err := e.Do(context.WithoutCancel(e.T.Context()), method, strings.NewReader(body))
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

// Call calls a tool as an older client does.
func (e Endpoint) Call(tool, arguments string) string {
	return e.Fetch("POST", ToolCall(1, tool, arguments))
}

// StatelessMeta is the _meta member of a request in StatelessVersion.
const StatelessMeta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}}`

// Stateless sends the headers that StatelessVersion requires.
func (e Endpoint) Stateless(method, name string) Endpoint {
	return e.WithHeaders("MCP-Protocol-Version", StatelessVersion, "Mcp-Method", method, "Mcp-Name", name)
}

// CallStateless calls a tool in StatelessVersion. params is the members beside its name.
func (e Endpoint) CallStateless(tool, params string) string {
	return e.Stateless("tools/call", tool).Fetch("POST",
		Request(1, "tools/call", fmt.Sprintf(`"name":%q,%s,%s`, tool, params, StatelessMeta)))
}

// EventStream is an open stream.
type EventStream struct {
	t *testing.T
	*bufio.Reader
	io.Closer
}

// Stream sends a request, and leaves its response open.
func (e Endpoint) Stream(method, body string) EventStream {
	e.T.Helper()
	response, err := e.Do(e.T.Context(), method, strings.NewReader(body))
	Must(e.T, err)
	e.T.Cleanup(func() { response.Body.Close() })
	return EventStream{e.T, bufio.NewReader(response.Body), response.Body}
}

// Subscribe listens for notifications, and returns once the server has acknowledged that.
func (e Endpoint) Subscribe(notifications string) EventStream {
	e.T.Helper()
	s := e.Stateless("subscriptions/listen", "").Stream("POST",
		Request(7, "subscriptions/listen", `"notifications":`+notifications+","+StatelessMeta))
	s.Await("acknowledged")
	return s
}

// Await reads up to a line that holds the text, and returns what it read.
func (s EventStream) Await(text string) string {
	s.t.Helper()
	return Server{T: s.t, Log: s.Reader}.AwaitLog(text)
}

// ReadAll waits for the stream's end.
func (s EventStream) ReadAll() string {
	rest, _ := io.ReadAll(s)
	return string(rest)
}

// ResponseBody parses the body of what Fetch returned.
func ResponseBody(t *testing.T, fetched string) *jsontree.Value {
	t.Helper()
	_, body, _ := strings.Cut(fetched, "\r\n\n")
	parsed, err := jsontree.Parse([]byte(body))
	if err != nil {
		t.Fatalf("%v: %s", err, fetched)
	}
	return parsed
}

// InitializeRequest begins a session for a client that can show forms.
var InitializeRequest = Request(0, "initialize",
	`"protocolVersion":"2025-11-25","capabilities":{"elicitation":{}},"clientInfo":{"name":"t","version":"1"}`)

// WithSession begins a session, and sends its id.
func (e Endpoint) WithSession() Endpoint {
	e.T.Helper()
	id := regexp.MustCompile(`Mcp-Session-Id: (\w+)`).FindStringSubmatch(e.Fetch("POST", InitializeRequest))
	if id == nil {
		e.T.Fatal("no session began")
	}
	return e.WithHeaders("Mcp-Session-Id", id[1])
}
