//go:build clients

package clients_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// model is an endpoint whose replies the test gives, one at a time.
type model struct {
	dialect
	t        *testing.T
	requests chan *jsontree.Value
	replies  chan []string
	// exited is closed when the client has ended.
	exited chan struct{}
	// sent is the request that waits for a reply.
	sent *jsontree.Value
}

func newModel(t *testing.T, d dialect) *model {
	return &model{dialect: d, t: t, requests: make(chan *jsontree.Value), replies: make(chan []string), exited: make(chan struct{})}
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request, err := jsontree.Parse(body)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	events := m.say("A title")
	if last(request, m.tools) != nil {
		select {
		case m.requests <- request:
		case <-m.exited:
		}
		select {
		case events = <-m.replies:
		case <-m.exited:
		}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if parsed, _ := jsontree.Parse([]byte(event)); parsed.GetString("type") != "" {
			fmt.Fprintf(w, "event: %s\n", parsed.GetString("type"))
		}
		fmt.Fprintf(w, "data: %s\n\n", strings.ReplaceAll(event, "\n", " "))
	}
}

// await waits for the client's next request.
func (m *model) await() {
	m.t.Helper()
	select {
	case m.sent = <-m.requests:
	case <-m.exited:
		m.t.Fatal("the client ended before the job did")
	}
}

func (m *model) reply(events []string) {
	select {
	case m.replies <- events:
	case <-m.exited:
	}
}

// use calls a tool, and returns its result as the model is sent it. That must be whole JSON, whatever is around it.
func (m *model) use(tool, format string, args ...any) *jsontree.Value {
	m.t.Helper()
	m.reply(m.call(tool, fmt.Sprintf(format, args...)))
	m.await()
	text := strings.Join(last(m.sent, m.results).Strings(), "\n")
	start, end := strings.Index(text, "{"), strings.LastIndex(text, "}")
	if start < 0 || end < start {
		m.t.Fatalf("%s: the model was sent %.2000s", tool, text)
	}
	result, err := jsontree.Parse([]byte(text[start : end+1]))
	if err != nil || result.Get("error") != nil {
		m.t.Fatalf("%s: the model was sent %d bytes (%v): %.2000s", tool, len(text), err, text)
	}
	return result
}

// last returns the last value at a path, or nil.
func last(v *jsontree.Value, path string) (found *jsontree.Value) {
	for _, value := range v.Select(path) {
		found = value
	}
	return found
}
