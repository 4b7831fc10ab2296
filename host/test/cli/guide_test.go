package e2e

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// examples returns the code blocks of a page that are in one language.
func examples(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	source, err := os.ReadFile(hosttest.Repo("docs", page))
	hosttest.Must(t, err)
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(source), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func TestTheGuideRunsAsWritten(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("sh"); err != nil && os.Getenv("CI") == "" {
		t.Skip("the guide needs sh")
	}
	shell := exec.CommandContext(t.Context(), "sh", "-ec", strings.Join(examples(t, "guide.md", "sh"), ""))
	shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), environment(t)...)
	hosttest.Must(t, os.CopyFS(shell.Dir, os.DirFS(hosttest.Repo("examples", "permits"))))
	output, err := shell.CombinedOutput()
	for _, want := range []string{`"blocking": false`, `"pass": true`, "The evidence is thin", "report.html", `"status": "pending"`, `"retracted": 4`} {
		if err != nil || !strings.Contains(string(output), want) {
			t.Fatalf("%v, or no %s in:\n%s", err, want, output)
		}
	}
}
