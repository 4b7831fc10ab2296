package authoring_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestWatchReloadsAPluginAndKeepsTheOldOneOnAnError(t *testing.T) {
	hosttest.SkipIfShort(t, "it compiles several modules")
	t.Parallel()
	dir := hosttest.TestPlugin(t, "talker")
	hosttest.Must(t, os.Remove(filepath.Join(dir, "main.go")))
	w := hosttest.Dial(t, "2025-11-25", hosttest.AllCapabilities, "--plugins", "none", "--plugin", dir, "--watch")

	// While a call waits for its answer, its output gains a field that the module does not send.
	w.OnRequest = func(method string, params *jsontree.Value) string {
		hosttest.Replace(t, dir, "plugin.cue", "output: said!: string", "output: {said!: string, more!: int}")
		w.Await("tools/list_changed")
		return hosttest.AcceptAll(method, params)
	}
	hosttest.Contains(t, w.Call("greet", "{}"), "Ada")
	hosttest.Contains(t, w.Call("guests", "{}"), "BAD_RESULT")

	hosttest.Replace(t, dir, "plugin.cue", "more!: int", "more!: whole")
	w.AwaitLog(`plugin.cue:11:`)
	hosttest.Contains(t, w.Do("tools/list", ""), `"more"`)

	hosttest.Replace(t, dir, "plugin.cue", ", more!: whole", "")
	w.Await("tools/list_changed")
	hosttest.Replace(t, dir, "plugin.cue", "record: id!: string", "record: {id!: string, seat!: int}")
	w.AwaitLog("stored records do not fit")
	hosttest.Write(t, dir, "plugin.wasm", "half a module")
	w.AwaitLog("the module cannot run")
	hosttest.Contains(t, w.Call("guests", "{}"), "arrived")
}

func TestWatchBuildsEditedGo(t *testing.T) {
	hosttest.SkipIfShort(t, "it runs the compiler")
	t.Parallel()
	dir := hosttest.Plugin(t, hosttest.Repo("examples", "tides"))
	w := hosttest.Dial(t, hosttest.StatelessVersion, "{}", "--plugins", "none", "--plugin", dir, "--watch")
	hosttest.Write(t, w.Root, "tides/bay.csv", "")
	w.Subscribe()
	hosttest.Replace(t, dir, "main.go", `"The table for`, `"The chart" for`)
	w.AwaitLog("main.go:")
	hosttest.Contains(t, w.Call("next_tide", `{"harbour":"bay"}`), "The table for bay")
	hosttest.Replace(t, dir, "main.go", `chart" for`, "chart for")
	w.Await("tools/list_changed")
	hosttest.Contains(t, w.Call("next_tide", `{"harbour":"bay"}`), "The chart for bay")
}

func TestAPanicsStackGoesToTheAuthorAndNotTheModel(t *testing.T) {
	t.Parallel()
	w := hosttest.Dial(t, hosttest.StatelessVersion, "{}", "--plugin", hosttest.TestPlugin(t, "rogue"))
	hosttest.Contains(t, w.Call("misbehave", `{"deed":"panic"}`), "PLUGIN_CRASHED", "!a secret", "!deeds.go")
	w.AwaitLog("panic: a secret")
	w.AwaitLog("deeds.go:")
}
