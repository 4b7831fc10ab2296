//go:build clients

package clients_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/contract/jsonschema"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const llamaURL = "http://127.0.0.1:8080" // the network is this test's own

// llama is a running llama-server.
type llama struct{ log string }

func startLlama(u *user) llama {
	t, program := u.t, hosttest.Repo("bin", "llama.cpp", "bin", "llama-server")
	t.Log(u.run(program, "--version"))
	hosttest.Write(t, u.home, "tiny.gguf", string(tinyModel()))
	log, err := os.Create(filepath.Join(u.home, "llama.log"))
	hosttest.Must(t, err)
	defer log.Close()
	server := u.command(t.Context(), program, "--model", filepath.Join(u.home, "tiny.gguf"), "--ctx-size", "4096",
		"--jinja", "--chat-template-file", testdata("chat.jinja"), "--parallel", "1", "--threads", "1", "--offline")
	server.Stdout, server.Stderr = log, log
	hosttest.Must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has ended it
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		if response, err := http.Get(llamaURL + "/health"); err == nil {
			if response.Body.Close(); response.StatusCode == http.StatusOK {
				return llama{log.Name()}
			}
		}
	}
	t.Fatalf("llama-server did not start: %s", hosttest.Read(t, log.Name()))
	return llama{}
}

// offer requires a call to one of the tools, for which llama.cpp compiles them all into a grammar.
// If that grammar does not parse, it may say so only in its log, and go on without one.
func (l llama) offer(t *testing.T, tools ...string) error {
	logged := len(hosttest.Read(t, l.log))
	request := `{"messages": [{"role": "user", "content": "Go"}], "tool_choice": "required", "max_tokens": 1,
		"temperature": 0, "logit_bias": [["<", 100]], "chat_template_kwargs": {"brief": true},
		"tools": [` + strings.Join(tools, ",") + `]}`
	response, err := http.Post(llamaURL+"/v1/chat/completions", "application/json", strings.NewReader(request))
	hosttest.Must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	hosttest.Must(t, err)
	if log := hosttest.Read(t, l.log)[logged:]; response.StatusCode != http.StatusOK || strings.Contains(log, "grammar") {
		return fmt.Errorf("HTTP %d %.300s\n%.600s", response.StatusCode, body, log)
	}
	return nil
}

func function(name string, schema *jsontree.Value) string {
	return fmt.Sprintf(`{"type": "function", "function": {"name": %q, "description": "", "parameters": %s}}`, name, schema)
}

func TestLlamaCpp(t *testing.T) {
	u := newUser(t)
	server := startLlama(u)

	t.Run("takes every built-in tool", func(t *testing.T) {
		var tools []string
		for _, tool := range u.request("tools/list", "--plugins", "all").GetList("tools") {
			tools = append(tools, function(tool.GetString("name"), tool.Get("inputSchema")))
		}
		if err := server.offer(t, tools...); err != nil || len(tools) < 30 {
			t.Errorf("%d tools: %v", len(tools), err)
		}
	})

	t.Run("takes what it refused, once it is portable", func(t *testing.T) {
		for property := range strings.Lines(hosttest.Read(t, testdata("refused.jsonl"))) {
			schema := hosttest.ParseJSON(t, `{"type": "object", "properties": {"p": `+property+`}}`)
			if server.offer(t, function("f", schema)) == nil {
				t.Errorf("it was taken as it is, so it shows nothing: %s", property)
			}
			if err := server.offer(t, function("f", jsonschema.Portable(schema))); err != nil {
				t.Errorf("%s%v", property, err)
			}
		}
	})

	t.Run("has too small a context for ask", func(t *testing.T) {
		u.env = append(u.env, "OPENAI_BASE_URL="+llamaURL+"/v1", "OPENAI_API_KEY="+dummyKey)
		output, _ := u.try(proviso, "ask", "When is the tram?")
		hosttest.Contains(t, output, "does not fit the model's context", "tools take about", "--ctx-size", "4096")
	})
}
