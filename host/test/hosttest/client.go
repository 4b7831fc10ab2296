package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const stateless = "2026-07-28"

// wire is a client of either era, which speaks to a real process a line at a time.
type wire struct {
	process
	root, version, able string
	ids                 int
	// answer gives the result for one of the server's requests, or "" to fail it.
	answer func(method string, params *jsontree.Value) string
	// heard holds the server's notifications and requests, in order.
	heard []string
}

// inBothEras runs a test with a client that has the given capabilities, on a root with one claim in its ledger.
func inBothEras(t *testing.T, able string, flags []string, test func(*testing.T, *wire)) {
	t.Helper()
	t.Parallel()
	for _, version := range []string{"2025-11-25", stateless} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			test(t, dial(t, version, able, flags...))
		})
	}
}

func dial(t *testing.T, version, able string, flags ...string) *wire {
	t.Helper()
	root := t.TempDir()
	hosttest.Write(t, root, config.DefaultLedger, fmt.Sprintf(`{"claims": [{"id": "C-01", "text": %q, "limitation": %q}], "limitations": []}`, claimText, limitation))
	w := &wire{process: serve(t, root, flags...), root: root, version: version, able: able}
	if version != stateless {
		w.do("initialize", fmt.Sprintf(`"protocolVersion":%q,"capabilities":%s,"clientInfo":{"name":"t","version":"1"}`, version, able))
		w.send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	}
	return w
}

// post sends a request, with any more members for its _meta.
func (w *wire) post(method, params string, meta ...string) {
	w.t.Helper()
	if w.version == stateless {
		meta = append(meta, `"io.modelcontextprotocol/protocolVersion":"`+stateless+`","io.modelcontextprotocol/clientCapabilities":`+w.able)
	}
	w.ids++
	w.send(request(w.ids, method, strings.TrimPrefix(params+`,"_meta":{`+strings.Join(meta, ",")+`}`, ",")))
}

// next returns the next message, having answered it if it is a request.
func (w *wire) next() *jsontree.Value {
	w.t.Helper()
	line, err := w.out.ReadBytes('\n')
	hosttest.Must(w.t, err)
	message, err := jsontree.Parse(line)
	hosttest.Must(w.t, err)
	method, id := message.GetString("method"), message.Get("id")
	if method != "" {
		w.heard = append(w.heard, message.String())
	}
	if method != "" && id != nil {
		outcome := `"error":{"code":-1,"message":"no"}`
		if result := w.answer(method, message.Get("params")); result != "" {
			outcome = `"result":` + result
		}
		w.send(`{"jsonrpc":"2.0","id":` + id.String() + `,` + outcome + `}`)
	}
	return message
}

// once returns the reply to a request.
func (w *wire) once(method, params string, meta ...string) *jsontree.Value {
	w.t.Helper()
	w.post(method, params, meta...)
	for id := fmt.Sprint(w.ids); ; {
		if message := w.next(); message.Get("method") == nil && message.Get("id").String() == id {
			return message
		}
	}
}

// do returns the last reply to a request, after up to 12 rounds of questions.
func (w *wire) do(method, params string, meta ...string) string {
	w.t.Helper()
	reply := w.once(method, params, meta...)
	for round := 0; reply.Get("result").GetString("resultType") == "input_required" && round < 12; round++ {
		var answers []string
		for _, q := range reply.Get("result").Get("inputRequests").Members {
			w.heard = append(w.heard, q.Value.String())
			answers = append(answers, fmt.Sprintf("%q:%s", q.Name, w.answer(q.Value.GetString("method"), q.Value.Get("params"))))
		}
		reply = w.once(method, fmt.Sprintf(`%s,"inputResponses":{%s},"requestState":%s`, params, strings.Join(answers, ","), reply.Get("result").Get("requestState")), meta...)
	}
	return reply.String()
}

func (w *wire) call(tool, arguments string, meta ...string) string {
	w.t.Helper()
	return w.do("tools/call", fmt.Sprintf(`"name":%q,"arguments":%s`, tool, arguments), meta...)
}

// listen asks for every list's changes, and for those of some resources.
func (w *wire) listen(uris ...string) {
	w.t.Helper()
	if w.version != stateless {
		for _, uri := range uris {
			holds(w.t, w.do("resources/subscribe", `"uri":"`+uri+`"`), `"result"`)
		}
		return
	}
	w.post("subscriptions/listen", `"notifications":{"toolsListChanged":true,"promptsListChanged":true,"resourcesListChanged":true,`+
		`"resourceSubscriptions":`+strings.ReplaceAll(fmt.Sprintf("%q", uris), `" "`, `","`)+`}`)
	w.await("acknowledged")
}

// await waits until each of the texts has been heard, then forgets all that was.
func (w *wire) await(texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		for !strings.Contains(strings.Join(w.heard, ""), text) {
			w.next()
		}
	}
	w.heard = nil
}

// holds expects each of the texts, or with a leading ! its absence.
func holds(t *testing.T, got string, want ...string) {
	t.Helper()
	for _, text := range want {
		if bare, absent := strings.CutPrefix(text, "!"); strings.Contains(got, bare) == absent {
			t.Errorf("want %s in %.2000s", text, got)
		}
	}
}
