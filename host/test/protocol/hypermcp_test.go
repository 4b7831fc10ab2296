package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// hyperModule returns the path of a module with no manifest, with any of its bytes replaced.
func hyperModule(t *testing.T, oldNew ...string) string {
	t.Helper()
	module, err := os.ReadFile(filepath.Join(hosttest.Plugin(t, "testdata/hyper"), "plugin.wasm"))
	hosttest.Must(t, err)
	dir := t.TempDir()
	hosttest.Write(t, dir, "old.wasm", strings.NewReplacer(oldNew...).Replace(string(module)))
	return filepath.Join(dir, "old.wasm")
}

func TestBothVersionsOfHyperMCPRunUnchanged(t *testing.T) {
	t.Parallel()
	for version, module := range map[string]string{"v1": hyperModule(t, "\x08describ_", "\x08describe", "\x04cal_", "\x04call"), "v2": hyperModule(t)} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			w := dial(t, "2025-11-25", "{}", "--plugins", "none", "--plugin", module)
			holds(t, w.do("tools/list", ""), `"name":"echo"`, `"with":{"type":"string","maxLength":200,"description":"What to do it with."}`, "!$ref", `!"tree"`)
			holds(t, w.call("echo", with("plain words")), `{"content":[{"type":"text","text":"plain words"}]}`)
			holds(t, w.call("echo", with(claimText)), limitation)
			holds(t, w.call("echo", with(strings.Repeat("a", 201))), "VALIDATION_ERROR", "maxLength")
			holds(t, w.call("echo", `{"other":1}`), "VALIDATION_ERROR", "other")
			holds(t, w.call("typed", with(`{"n":1}`)), `"structuredContent":{"n":1}`)
			holds(t, w.call("typed", with(`{"m":1}`)), "BAD_RESULT")
			holds(t, w.call("count", "{}"), "call 1")
			holds(t, w.call("fail", with("No such zone.")), `"isError":true`, "No such zone.")
			holds(t, w.call("grow", with("sprout")), "sprout")
			w.await("tools/list_changed")
			holds(t, w.call("sprout", with("grown")), "grown", "!isError")
			holds(t, w.call("count", "{}"), "call 2")
			if version == "v1" {
				holds(t, w.do("prompts/list", ""), "!hello")
			}
		})
	}
}

func TestAHyperMCPModuleHasTheRestOfMCP(t *testing.T) {
	flags := []string{"--plugin", hyperModule(t), "--set", "old.prefix=old_", "--grant", "old:client=elicitation", "--grant", "old:client=roots"}
	inBothEras(t, ableToAnswer, flags, func(t *testing.T, w *wire) {
		w.answer = func(method string, params *jsontree.Value) string {
			if method == "elicitation/create" {
				holds(t, params.String(), `"date-time"`, "old: Who?")
			}
			return obliging(method, params)
		}
		holds(t, w.call("old_ask", "{}"), "Ada", "file:///work")
		holds(t, w.do("prompts/get", `"name":"old_hello","arguments":{"with":"you"}`), `"hello you"`)
		holds(t, w.do("completion/complete", `"ref":{"type":"ref/prompt","name":"old_hello"},"argument":{"name":"with","value":""}`), `["prompt hello"]`)
		holds(t, w.do("resources/list", ""), "hyper://one")
		holds(t, w.do("resources/read", `"uri":"hyper://any/7"`), `"text":"read"`)
		if w.listen("hyper://one"); w.version != stateless {
			w.do("logging/setLevel", `"level":"info"`)
		}
		w.call("old_notify", "{}", `"progressToken":"mine"`, `"io.modelcontextprotocol/logLevel":"info"`)
		w.await(`"progressToken":"mine"`, `\"said\":\"it\"`, "resources/updated")
	})
}

func TestAHyperMCPModuleIsGrantedNothing(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	w := dial(t, "2025-11-25", ableToAnswer, "--plugins", "none", "--plugin", hyperModule(t))
	holds(t, w.call("ask", "{}"), `{\"action\":\"decline\"}{\"roots\":[]}"`)
	holds(t, w.call("config", with("PATH")), `"text":""`)
	holds(t, w.call("fetch", with(site.URL)), "DENIED")
	if site.visits.Load() > 0 || w.heard != nil {
		t.Errorf("it made %d requests, and sent %s", site.visits.Load(), w.heard)
	}
}
