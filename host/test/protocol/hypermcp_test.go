package protocol_test

import (
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestBothVersionsOfHyperMCPRunUnchanged(t *testing.T) {
	hosttest.SkipIfShort(t, "it compiles several modules")
	t.Parallel()
	for version, module := range map[string]string{"v1": hosttest.HyperModule(t, "\x08describ_", "\x08describe", "\x04cal_", "\x04call"), "v2": hosttest.HyperModule(t)} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			w := hosttest.Dial(t, "2025-11-25", "{}", "--plugins", "none", "--plugin", module)
			hosttest.Contains(t, w.Do("tools/list", ""), `"name":"echo"`,
				`"with":{"type":"string","maxLength":200,"description":"What to do it with."}`, "!$ref", `!"tree"`)
			hosttest.Contains(t, w.Call("echo", hosttest.WithArg("plain words")),
				`{"content":[{"type":"text","text":"plain words"}]}`)
			hosttest.Contains(t, w.Call("echo", hosttest.WithArg(hosttest.Claim)), hosttest.Limitation)
			hosttest.Contains(t, w.Call("echo", hosttest.WithArg(strings.Repeat("a", 201))), "VALIDATION_ERROR", "maxLength")
			hosttest.Contains(t, w.Call("echo", `{"other":1}`), "VALIDATION_ERROR", "other")
			hosttest.Contains(t, w.Call("typed", hosttest.WithArg(`{"n":1}`)), `"structuredContent":{"n":1}`)
			hosttest.Contains(t, w.Call("typed", hosttest.WithArg(`{"m":1}`)), "BAD_RESULT")
			hosttest.Contains(t, w.Call("count", "{}"), "call 1")
			hosttest.Contains(t, w.Call("fail", hosttest.WithArg("No such zone.")), `"isError":true`, "No such zone.")
			hosttest.Contains(t, w.Call("grow", hosttest.WithArg("sprout")), "sprout")
			w.Await("tools/list_changed")
			hosttest.Contains(t, w.Call("sprout", hosttest.WithArg("grown")), "grown", "!isError")
			hosttest.Contains(t, w.Call("count", "{}"), "call 2")
			if version == "v1" {
				hosttest.Contains(t, w.Do("prompts/list", ""), "!hello")
			}
		})
	}
}

func TestAHyperMCPModuleHasTheRestOfMCP(t *testing.T) {
	flags := []string{"--plugin", hosttest.HyperModule(t), "--set", "old.prefix=old_", "--grant",
		"old:client=elicitation", "--grant", "old:client=roots"}
	hosttest.ForEachProtocol(t, hosttest.AllCapabilities, flags, func(t *testing.T, w *hosttest.Client) {
		w.OnRequest = func(method string, params *jsontree.Value) string {
			if method == "elicitation/create" {
				hosttest.Contains(t, params.String(), `"date-time"`, "old: Who?")
			}
			return hosttest.AcceptAll(method, params)
		}
		hosttest.Contains(t, w.Call("old_ask", "{}"), "Ada", "file:///work")
		hosttest.Contains(t, w.Do("prompts/get", `"name":"old_hello","arguments":{"with":"you"}`), `"hello you"`)
		hosttest.Contains(t, w.Do("completion/complete",
			`"ref":{"type":"ref/prompt","name":"old_hello"},"argument":{"name":"with","value":""}`), `["prompt hello"]`)
		hosttest.Contains(t, w.Do("resources/list", ""), "hyper://one")
		hosttest.Contains(t, w.Do("resources/read", `"uri":"hyper://any/7"`), `"text":"read"`)
		if w.Subscribe("hyper://one"); w.Version != hosttest.StatelessVersion {
			w.Do("logging/setLevel", `"level":"info"`)
		}
		w.Call("old_notify", "{}", `"progressToken":"mine"`, `"io.modelcontextprotocol/logLevel":"info"`)
		w.Await(`"progressToken":"mine"`, `\"said\":\"it\"`, "resources/updated")
	})
}

func TestAHyperMCPModuleIsGrantedNothing(t *testing.T) {
	t.Parallel()
	site := hosttest.NewSite(t)
	w := hosttest.Dial(t, "2025-11-25", hosttest.AllCapabilities, "--plugins", "none", "--plugin", hosttest.HyperModule(t))
	hosttest.Contains(t, w.Call("ask", "{}"), `{\"action\":\"decline\"}{\"roots\":[]}"`)
	hosttest.Contains(t, w.Call("config", hosttest.WithArg("PATH")), `"text":""`)
	hosttest.Contains(t, w.Call("fetch", hosttest.WithArg(site.URL)), "DENIED")
	if site.Requests.Load() > 0 || w.Received != nil {
		t.Errorf("it made %d requests, and sent %s", site.Requests.Load(), w.Received)
	}
}
