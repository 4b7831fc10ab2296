package git

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestOneGitReadsBlobsUntilItEnds(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil && os.Getenv("CI") == "" {
		t.Skip("git is not on the PATH")
	}
	root, scratch := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	git := func(input string, args ...string) string {
		t.Helper()
		command := exec.CommandContext(t.Context(), "git", args...)
		command.Dir, command.Stdin, command.Env = root, strings.NewReader(input), []string{"GIT_CONFIG_NOSYSTEM=1"}
		output, err := command.Output()
		if err != nil {
			t.Fatalf("git %v: %v", args, err)
		}
		return strings.TrimSpace(string(output))
	}
	git("", "init")
	r, _ := find(root)
	b, missing := &blobs{busy: newLock()}, strings.Repeat("1", 40)
	defer b.retire()
	reads := func(text string) bool {
		id := git(text, "hash-object", "-w", "--stdin")
		found, _ := b.read(t.Context(), r, []string{missing, id})
		return found[missing].skipped != "" && found[id] == blob{data: text}
	}

	if !reads("One") {
		t.Fatal("the first blob was not read")
	}
	first := b.git
	if left, _ := os.ReadDir(scratch); !reads("Two") || b.git != first || len(left) > 0 {
		t.Errorf("a later blob was not read by the same git, or it left %v", left)
	}
	if first.kill(); !reads("Three") {
		t.Error("a git that had ended was not replaced")
	}
}
