package cli_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestTheGuideRunsAsWritten(t *testing.T) {
	hosttest.SkipIfShort(t, "it starts many processes")
	t.Parallel()
	shell := exec.CommandContext(t.Context(), hosttest.Need(t, "sh"), "-ec", strings.Join(hosttest.CodeBlocks(t, "guide.md", "sh"), ""))
	shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), hosttest.Env(t)...)
	hosttest.Must(t, os.CopyFS(shell.Dir, os.DirFS(hosttest.Repo("examples", "permits"))))
	output, err := shell.CombinedOutput()
	for _, want := range []string{`"blocking": false`, `"pass": true`, "The evidence is thin", "report.html", `"status": "pending"`, `"retracted": 4`} {
		if err != nil || !strings.Contains(string(output), want) {
			t.Fatalf("%v, or no %s in:\n%s", err, want, output)
		}
	}
}
