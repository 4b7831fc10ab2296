package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func edit(t *testing.T, dir, name, from, to string) {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(dir, name))
	hosttest.Must(t, err)
	if !strings.Contains(string(source), from) {
		t.Fatalf("%s has no %s", name, from)
	}
	hosttest.Write(t, dir, name, strings.Replace(string(source), from, to, 1))
}

func TestWatchReloadsAPluginAndKeepsTheOldOneOnAnError(t *testing.T) {
	t.Parallel()
	dir := hosttest.Plugin(t, "testdata/talker")
	hosttest.Must(t, os.Remove(filepath.Join(dir, "main.go")))
	w := dial(t, "2025-11-25", ableToAnswer, "--plugins", "none", "--plugin", dir, "--watch")

	// While a call waits for its answer, its output gains a field that the module does not send.
	w.answer = func(method string, params *jsontree.Value) string {
		edit(t, dir, "plugin.cue", "output: said!: string", "output: {said!: string, more!: int}")
		w.await("tools/list_changed")
		return obliging(method, params)
	}
	holds(t, w.call("greet", "{}"), "Ada")
	holds(t, w.call("guests", "{}"), "BAD_RESULT")

	edit(t, dir, "plugin.cue", "more!: int", "more!: whole")
	w.awaitLog(`plugin.cue:11:`)
	holds(t, w.do("tools/list", ""), `"more"`)

	edit(t, dir, "plugin.cue", ", more!: whole", "")
	w.await("tools/list_changed")
	edit(t, dir, "plugin.cue", "record: id!: string", "record: {id!: string, seat!: int}")
	w.awaitLog("stored records do not fit")
	hosttest.Write(t, dir, "plugin.wasm", "half a module")
	w.awaitLog("the module cannot run")
	holds(t, w.call("guests", "{}"), "arrived")
}

func TestWatchBuildsEditedGo(t *testing.T) {
	t.Parallel()
	dir := hosttest.Plugin(t, hosttest.Repo("examples", "tides"))
	w := dial(t, stateless, "{}", "--plugins", "none", "--plugin", dir, "--watch")
	hosttest.Write(t, w.root, "tides/bay.csv", "")
	w.listen()
	edit(t, dir, "main.go", `"The table for`, `"The chart" for`)
	w.awaitLog("main.go:")
	holds(t, w.call("next_tide", `{"harbour":"bay"}`), "The table for bay")
	edit(t, dir, "main.go", `chart" for`, "chart for")
	w.await("tools/list_changed")
	holds(t, w.call("next_tide", `{"harbour":"bay"}`), "The chart for bay")
}

func TestAPanicsStackGoesToTheAuthorAndNotTheModel(t *testing.T) {
	t.Parallel()
	w := dial(t, stateless, "{}", "--plugin", hosttest.Plugin(t, "testdata/rogue"))
	holds(t, w.call("misbehave", `{"deed":"panic"}`), "PLUGIN_CRASHED", "!a secret", "!deeds.go")
	w.awaitLog("panic: a secret")
	w.awaitLog("deeds.go:")
}
