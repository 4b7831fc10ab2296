package fuzz_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/server"
	"github.com/proviso-mcp/proviso/host/internal/server/httpserver"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// FuzzStdioFraming holds that every line out is JSON-RPC, and that no input keeps the next request from its answer.
func FuzzStdioFraming(f *testing.F) {
	const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	for _, seed := range []string{
		"\uFEFF" + ping + "\r\n\n{", "[" + ping + "," + ping + `,7,{"jsonrpc":"2.0","method":"a"}]` + "\n[ ]",
		`{"id":"a","jsonrpc":1}`,
		`{"id":-5,"params":"` + strings.Repeat("a", 1100) + `"}`,
	} {
		f.Add(seed)
	}
	served := server.New(f.Context(), openAlone(f, f.TempDir()))
	f.Fuzz(func(t *testing.T, input string) {
		const last = `"the last request"`
		var out bytes.Buffer
		in := strings.NewReader(input + "\n" + strings.Replace(ping, "1", last, 1))
		hosttest.Must(t, served.Run(t.Context(), server.Stdio{In: in, Out: &out, Limit: 1024}))
		for line := range strings.Lines(out.String()) {
			var answers []struct{ JSONRPC, Method, ID, Result, Error json.RawMessage }
			if line[0] != '[' {
				line = "[" + line + "]"
			}
			hosttest.Must(t, json.Unmarshal([]byte(line), &answers))
			for _, answer := range answers {
				// Only an error may lack an id.
				wellAnswered := (answer.Result == nil) != (answer.Error == nil) && (answer.ID != nil || answer.Error != nil)
				if string(answer.JSONRPC) != `"2.0"` || answer.Method == nil && !wellAnswered {
					t.Fatalf("it sent %s", line)
				}
			}
		}
		if !strings.Contains(out.String(), last+`,"result"`) {
			t.Fatalf("the last request has no answer in %s", &out)
		}
	})
}

// FuzzHTTPRequests holds that no request is the server's fault, and that no other site's page gets through.
func FuzzHTTPRequests(f *testing.F) {
	const list = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	f.Add("", "", "", list)
	f.Add("https://evil.example", "192.0.2.1, [2001:db8::1]:80", "", "["+list+"]")
	f.Add("", "", "=?base64?w6k=?=", `{"jsonrpc":"2.0","id":"a","method":"tools/call","params":{"name":"é","_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28"}}}`)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	hosttest.Must(f, err)
	own := &url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/mcp"}
	g := httpserver.New(openAlone(f, f.TempDir()),
		httpserver.Options{Front: httpserver.Front{URL: own}, Path: own.Path, Rate: 1 << 30, Concurrency: 100,
			Patience: time.Minute})
	served := make(chan error)
	go func(ctx context.Context) { served <- g.Serve(ctx, listener, log.New(io.Discard, "", 0)) }(f.Context())
	f.Cleanup(func() { <-served })
	f.Fuzz(func(t *testing.T, origin, forwardedFor, name, body string) {
		if strings.ContainsFunc(origin+forwardedFor+name, func(r rune) bool { return r < ' ' || r == 0x7F }) {
			return // the client would not send it
		}
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, own.String(), strings.NewReader(body))
		hosttest.Must(t, err)
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		for header, value := range map[string]string{"Origin": origin, "X-Forwarded-For": forwardedFor, "Mcp-Name": name} {
			if value != "" {
				request.Header.Set(header, value)
			}
		}
		if name != "" {
			request.Header.Set("Mcp-Method", "tools/call")
			request.Header.Set("Mcp-Protocol-Version", "2026-07-28")
		}
		response, err := http.DefaultClient.Do(request)
		hosttest.Must(t, err)
		defer response.Body.Close()
		reply, err := io.ReadAll(response.Body)
		foreign := origin != "" && !strings.EqualFold(strings.TrimSpace(origin), httpserver.Origin(own))
		if status := response.StatusCode; err != nil || status >= 500 || foreign && status < 400 || body == list && origin+forwardedFor+name == "" && status != 200 {
			t.Fatalf("got %s: %s, %v", response.Status, reply, err)
		}
	})
}

// FuzzResourceCursors holds that a cursor is refused as invalid, or leads to some of the resources.
func FuzzResourceCursors(f *testing.F) {
	for _, seed := range []string{`{"p":"forwarder","f":1}`, `{"p":"forwarder","f":9223372036854775807,"c":"x"}`, `{"p":"forwarder","f":-1}`, `{"p":"none"}`} {
		f.Add([]byte(seed))
	}
	host := openAlone(f, f.TempDir(), hosttest.TestPlugin(f, "forwarder"))
	f.Fuzz(func(t *testing.T, position []byte) {
		page, next, err := host.ListResources(t.Context(), base64.RawURLEncoding.EncodeToString(position))
		if err != nil && call.AsRefusal(err).Code != fault.Invalid || next != "" || len(page) > 2 || len(page) > 0 && page[len(page)-1].Name != "b" {
			t.Fatalf("got %v, %q, %v", page, next, err)
		}
	})
}
