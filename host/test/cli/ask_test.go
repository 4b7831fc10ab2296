package cli_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// scriptedModel is a chat endpoint that gives prepared replies, and keeps what it was sent.
type scriptedModel struct {
	sync.Mutex
	replies, requests []string
}

// ServeHTTP gives the next reply, and the last for ever. A reply is a message, or a status and a body.
func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	m.Lock()
	defer m.Unlock()
	reply := m.replies[min(len(m.requests), len(m.replies)-1)]
	m.requests = append(m.requests, r.Header.Get("Authorization")+" "+string(body))
	status, err := strconv.Atoi(reply[:3])
	if err != nil {
		fmt.Fprintf(w, `{"choices": [{"message": %s}]}`, reply)
		return
	}
	w.Header().Set("Retry-After", "0")
	w.WriteHeader(status)
	fmt.Fprint(w, reply[3:])
}

func TestAsk(t *testing.T) {
	t.Parallel()
	model := func(ts *testscript.TestScript) *scriptedModel { return ts.Value("model").(*scriptedModel) }
	hosttest.Script(t, testscript.Params{
		Dir: "testdata/ask",
		Setup: func(env *testscript.Env) error {
			m := &scriptedModel{replies: []string{"400 no replies were prepared"}}
			server := httptest.NewServer(m)
			env.Defer(server.Close)
			env.Values["model"], env.Vars = m, append(env.Vars, "OPENAI_BASE_URL="+server.URL+"/v1")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// replies FILE... starts the model anew, with one reply from each file.
			"replies": func(ts *testscript.TestScript, _ bool, files []string) {
				m := model(ts)
				m.Lock()
				defer m.Unlock()
				m.replies, m.requests = nil, nil
				for _, file := range files {
					m.replies = append(m.replies, os.Expand(ts.ReadFile(file), ts.Getenv))
				}
			},
			// sent prints how many requests the model had, and the last.
			"sent": func(ts *testscript.TestScript, _ bool, _ []string) {
				m := model(ts)
				m.Lock()
				defer m.Unlock()
				last := cmp.Or(m.requests[max(0, len(m.requests)-1):]...)
				fmt.Fprintf(ts.Stdout(), "%d requests\n%s\n", len(m.requests), strings.ReplaceAll(last, `\"`, `"`))
			},
		},
	}, "OPENAI_API_KEY=sk-fictional-0123456789")
}
