package capabilities_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// The output limit is the lowest that an operator can set, and each list is larger than that.
// The records together are also larger than one reply of the store.
func TestTheSDKSplitsWhatDoesNotFitInOneRequestOrReply(t *testing.T) {
	hosttest.SkipIfShort(t, "it moves 40 MB through a module")
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	c.Plugins, c.PluginPaths, c.Limits.OutputMiB = []string{"none"}, []string{hosttest.TestPlugin(t, "bulk")}, 1
	repo := hosttest.NewGitRepo(t, c.Root)
	for i := range 4 {
		hosttest.Write(t, c.Root, fmt.Sprintf("%d.md", i), strings.Repeat("Tide tables. ", 500))
	}
	repo.Commit()
	host := hosttest.Open(t, c)
	for _, step := range []struct {
		deed          string
		n, size, want int
	}{
		{"put", 200, 50_000, 200},
		{"get", 200, 50_000, 200},
		{"all", 200, 50_000, 200},
		{"get among absent", 1200, 900, 2},
		{"erase", 1200, 900, 0},
		{"all", 200, 50_000, 199},
		{"delete", 1200, 900, 0},
		{"get among absent", 1200, 900, 1},
		{"put", 2, 900_000, 2},
		{"stat", 1200, 900, 1200},
		{"last", 1200, 900, 1200},
		{"changed", 1200, 900, 0},
		{"words", 1000, 900, 1000},
		{"derive", 0, 300_000, 4},
	} {
		arguments := fmt.Sprintf(`{"deed":%q,"n":%d,"size":%d}`, step.deed, step.n, step.size)
		if got, want := hosttest.Call(t, host, "bulk", arguments), fmt.Sprintf(`{"count":%d}`, step.want); got != want {
			t.Errorf("%s gave %.300s, want %s", arguments, got, want)
		}
	}
	hosttest.Contains(t, hosttest.Call(t, host, "bulk", `{"deed":"put","n":1,"size":1100000}`), "more than 1 MiB at once")
}
