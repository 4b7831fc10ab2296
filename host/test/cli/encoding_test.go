package cli_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestAFileInAnotherEncodingIsRefusedWithItsCauseAndRemedy(t *testing.T) {
	t.Parallel()
	const remedy = "line 1 is not in the encoding UTF-8; save it as UTF-8"
	for _, c := range []struct{ file, content, command, want string }{
		{"proviso.cue", "// caf\xE9\n", "doctor", "proviso.cue: " + remedy},
		{"site/claims.json", `{"claims": [], "caf` + "\xE9" + `": 1}`, "call get_capability id=C-01", "claims.json cannot be read: " + remedy},
		{"stdin", `{"query": "caf` + "\xE9" + `"}`, "call search_docs -", "standard input cannot be read: " + remedy},
		{"stdin", "{\x00}\x00", "call search_docs -", "UTF-16 with no byte order mark"},
		{"stdin", "# Caf\xE9", "decisions validate -", "standard input cannot be read: " + remedy},
		{"a.md", "# A", "doctor --set docs.encoding=klingon", `docs.encoding: "klingon" is not a known encoding`},
	} {
		command := exec.CommandContext(t.Context(), "proviso", strings.Fields(c.command)...)
		command.Dir, command.Env, command.Stdin = t.TempDir(), append(os.Environ(), hosttest.Env(t)...), strings.NewReader(c.content)
		hosttest.Write(t, command.Dir, c.file, c.content)
		if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), c.want) {
			t.Errorf("%s: got %s, %v", c.command, output, err)
		}
	}
}
