package authoring_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func writeTranscript(t *testing.T, transcript string) string {
	t.Helper()
	dir := t.TempDir()
	hosttest.Write(t, dir, "t.txtar", transcript)
	return filepath.Join(dir, "t.txtar")
}

func TestATranscriptFailsAtItsLine(t *testing.T) {
	t.Parallel()
	probe := hosttest.TestPlugin(t, "probe")
	for transcript, want := range map[string]string{
		"list tools\n\nwant tools.0.name \"x\"":  `:3: want tools.0.name "x", but it is`,
		"list tools\nwant tools.0.name x":        ":2: want tools.0.name takes a JSON value",
		"list tools\nhas tools":                  ":2: has takes a path and some text",
		"list tools\nhas tools ${typo}":          ":2: no line above saves ${typo}",
		"list tools\nrefused DENIED":             ":2: want a refusal with DENIED",
		"call nothing\n# A comment.\nlist tools": ":1: the request failed",
		"call outline {\"path\":\n  }":           ":1: the arguments are not JSON",
		"want . null":                            ":1: there is no reply",
		"# Only words.":                          ":1: it makes no request",
		"cal outline":                            `:1: "cal" is not a step. Did you mean "call"?`,
		"answer decline\ncall derive":            ":2: the call has answers for 1 forms, and showed 0",
		"call derive\nanswer decline":            ":1: an answer is left over",
		"run probe gret":                         `:1: probe has no command "gret". Did you mean "greet"?`,
		"set probe.greting \"Hi\"":               `:1: set: probe has no setting "greting"`,
		"set probe.shelf \"..\"":                 `:1: ".." is outside the transcript's own files`,
		"run probe greet {\"file\": \"../x\"}":   `:1: "../x" is outside the transcript's own files`,
		"list tools\n-- ../out.txt --\n":         `:2: "../out.txt" cannot be a file under the root`,
	} {
		file := writeTranscript(t, transcript)
		if _, err := hosttest.NewPlayer(t, probe).Replay(t.Context(), file); err == nil || !strings.Contains(err.Error(), file+want) {
			t.Errorf("%q: want %s, got %v", transcript, want, err)
		}
	}
}

func TestUpdateChangesOnlyWhatDiffers(t *testing.T) {
	t.Parallel()
	const before = `# A comment, kept.
call sd_project_create {"name":"Costs ${"}
save p project.projectId
want   project.phase   "discover"
want project.name [1,
  2]
want  project.projectId

call sd_project_get {"projectId": "prj-none"}
refused DENIED
-- notes.txt --
want project.name 1
`
	after := strings.NewReplacer("[1,\n  2]", `"Costs \u0024{"`, "want  project.projectId",
		`want  project.projectId "${p}"`, "DENIED", "NOT_FOUND").Replace(before)
	for name, form := range map[string]func(string) string{
		"LF":           func(s string) string { return s },
		"BOM and CRLF": func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
	} {
		file, p := writeTranscript(t, form(before)), hosttest.NewPlayer(t)
		p.Update = true
		updated, err := p.Replay(t.Context(), file)
		hosttest.Must(t, err)
		if got, _ := os.ReadFile(file); string(got) != form(after) || !slices.Equal(updated, []int{5, 6, 9}) {
			t.Errorf("%s: lines %v were updated, to\n%s", name, updated, got)
		}
		_, err = hosttest.NewPlayer(t).Replay(t.Context(), file)
		hosttest.Must(t, err)
	}
}

func TestATranscriptNamesNoProgramOrOrigin(t *testing.T) {
	t.Parallel()
	p := hosttest.NewPlayer(t)
	p.Config.Plugins = []string{"ui"}
	for _, line := range []string{`set ui.swiftuiCommand "/bin/true"`, `set ui.judgeArgs ["-c"]`, `set ui.origins ["http://shop.invalid"]`} {
		_, err := p.Replay(t.Context(), writeTranscript(t, line+"\n"))
		hosttest.Contains(t, fmt.Sprint(err), "which a transcript may not")
	}
}
