package hosttest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// StatelessVersion is the first version of MCP that has no handshake.
const StatelessVersion = "2026-07-28"

// Client speaks any version of MCP to a real process, a line at a time.
type Client struct {
	Server
	Root, Version, capabilities string
	lastID                      int
	// OnRequest gives the result for one of the server's requests, or "" to fail it.
	OnRequest func(method string, params *jsontree.Value) string
	// Received holds the server's notifications and requests, in order.
	Received []string
}

// ForEachProtocol runs a test in parallel subtests, with a Client that makes a handshake and with one that does not.
func ForEachProtocol(t *testing.T, capabilities string, flags []string, test func(*testing.T, *Client)) {
	t.Helper()
	t.Parallel()
	for _, version := range []string{"2025-11-25", StatelessVersion} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			test(t, Dial(t, version, capabilities, flags...))
		})
	}
}

// Dial starts a server on a new root with one claim in its ledger, and connects to it.
func Dial(t *testing.T, version, capabilities string, flags ...string) *Client {
	t.Helper()
	root := t.TempDir()
	Write(t, root, config.DefaultLedger, fmt.Sprintf(`{"claims": [{"id": "C-01", "text": %q, "limitation": %q}], "limitations": []}`, Claim, Limitation))
	c := &Client{Server: Serve(t, root, flags...), Root: root, Version: version, capabilities: capabilities}
	if version != StatelessVersion {
		c.Do("initialize", fmt.Sprintf(`"protocolVersion":%q,"capabilities":%s,"clientInfo":{"name":"t","version":"1"}`,
			version, capabilities))
		c.Send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	}
	return c
}

// post sends a request, with any more members for its _meta.
func (c *Client) post(method, params string, meta ...string) {
	c.T.Helper()
	if c.Version == StatelessVersion {
		meta = append(meta, `"io.modelcontextprotocol/protocolVersion":"`+StatelessVersion+`","io.modelcontextprotocol/clientCapabilities":`+c.capabilities)
	}
	c.lastID++
	c.Send(Request(c.lastID, method, strings.TrimPrefix(params+`,"_meta":{`+strings.Join(meta, ",")+`}`, ",")))
}

// Next returns the next message, having answered it if it is a request.
func (c *Client) Next() *jsontree.Value {
	c.T.Helper()
	line, err := c.Out.ReadBytes('\n')
	Must(c.T, err)
	message, err := jsontree.Parse(line)
	Must(c.T, err)
	method, id := message.GetString("method"), message.Get("id")
	if method != "" {
		c.Received = append(c.Received, message.String())
	}
	if method != "" && id != nil {
		outcome := `"error":{"code":-1,"message":"no"}`
		if result := c.OnRequest(method, message.Get("params")); result != "" {
			outcome = `"result":` + result
		}
		c.Send(`{"jsonrpc":"2.0","id":` + id.String() + `,` + outcome + `}`)
	}
	return message
}

// DoOnce returns the reply to a request.
func (c *Client) DoOnce(method, params string, meta ...string) *jsontree.Value {
	c.T.Helper()
	c.post(method, params, meta...)
	for id := fmt.Sprint(c.lastID); ; {
		if message := c.Next(); message.Get("method") == nil && message.Get("id").String() == id {
			return message
		}
	}
}

// Do returns the last reply to a request, after up to 12 rounds of questions.
func (c *Client) Do(method, params string, meta ...string) string {
	c.T.Helper()
	reply := c.DoOnce(method, params, meta...)
	for round := 0; reply.Get("result").GetString("resultType") == "input_required" && round < 12; round++ {
		var answers []string
		for _, q := range reply.Get("result").Get("inputRequests").Members {
			c.Received = append(c.Received, q.Value.String())
			answers = append(answers, fmt.Sprintf("%q:%s", q.Name,
				c.OnRequest(q.Value.GetString("method"), q.Value.Get("params"))))
		}
		reply = c.DoOnce(method, fmt.Sprintf(`%s,"inputResponses":{%s},"requestState":%s`, params,
			strings.Join(answers, ","), reply.Get("result").Get("requestState")), meta...)
	}
	return reply.String()
}

// Call is Do for a tool.
func (c *Client) Call(tool, arguments string, meta ...string) string {
	c.T.Helper()
	return c.Do("tools/call", fmt.Sprintf(`"name":%q,"arguments":%s`, tool, arguments), meta...)
}

// Subscribe asks for every list's changes, and for those of some resources.
func (c *Client) Subscribe(uris ...string) {
	c.T.Helper()
	if c.Version != StatelessVersion {
		for _, uri := range uris {
			Contains(c.T, c.Do("resources/subscribe", `"uri":"`+uri+`"`), `"result"`)
		}
		return
	}
	c.post("subscriptions/listen", `"notifications":{"toolsListChanged":true,"promptsListChanged":true,"resourcesListChanged":true,`+
		`"resourceSubscriptions":`+strings.ReplaceAll(fmt.Sprintf("%q", uris), `" "`, `","`)+`}`)
	c.Await("acknowledged")
}

// Await waits until each of the texts has been received, then forgets all that was.
func (c *Client) Await(texts ...string) {
	c.T.Helper()
	for _, text := range texts {
		for !strings.Contains(strings.Join(c.Received, ""), text) {
			c.Next()
		}
	}
	c.Received = nil
}

// AllCapabilities are those of a client that can answer every kind of request.
const AllCapabilities = `{"elicitation":{"form":{},"url":{}},"sampling":{},"roots":{}}`

// AcceptAll is an OnRequest that answers every kind of request, as a person named Ada.
func AcceptAll(method string, params *jsontree.Value) string {
	switch {
	case method == "roots/list":
		return `{"roots":[{"uri":"file:///work","name":"Work"}]}`
	case method == "sampling/createMessage":
		return `{"role":"assistant","model":"scripted","content":{"type":"text","text":"A rhyme"}}`
	case params.GetString("mode") == "url":
		return `{"action":"accept"}`
	}
	return `{"action":"accept","content":{"name":"Ada"}}`
}
