package shell

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestCommandsForWindows(t *testing.T) {
	for want, words := range map[string][]string{
		`proviso --root C:\work`:                            {"proviso", "--root", `C:\work`},
		`C:\"Program Files\proviso.exe" "C:\Jo's R&D (2)"`:  {`C:\Program Files\proviso.exe`, `C:\Jo's R&D (2)`},
		`& 'C:\$bin\proviso.exe' 'C:\Jo''s $5' 'Jo’’s “a”'`: {`C:\$bin\proviso.exe`, `C:\Jo's $5`, "Jo’s “a”"},
		`& "\\host\a b\proviso.exe" "a,b" "@a"`:             {`\\host\a b\proviso.exe`, "a,b", "@a"},
	} {
		if got := command("windows", words[0], words[1:]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRealShellsReadTheWordsBack(t *testing.T) {
	words := []string{"a b", "it's", `$HOME $(a) "b"`, "`a`", "Jo’s “$a”", "a,b", "@a", "a;b&c|d", "#a", `C:\a b\c`, "{a}", "100%", "--root", "=a"}
	for shell, goos := range map[string]string{"sh": "linux", "pwsh": "windows"} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil && os.Getenv("CI") == "" {
				t.Skip(err)
			}
			line := command(goos, "printf", append([]string{`%s\n`}, words...))
			if out, err := exec.CommandContext(t.Context(), shell, "-c", line).Output(); string(out) != strings.Join(words, "\n")+"\n" {
				t.Errorf("%s printed\n%s%v", line, out, err)
			}
		})
	}
}
