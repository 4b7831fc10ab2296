package mcpclients

import (
	"os"
	"path/filepath"
	"testing"
)

func TestThePackagedClaudeDesktopGetsTheFileThatItReads(t *testing.T) {
	client, _ := Find("claude-desktop")
	const plain, family = "Roaming/Claude/claude_desktop_config.json", "Local/Packages/Claude_pzs8sxrjxfjjc"
	const private = family + "/LocalCache/" + plain
	for _, c := range []struct {
		goos, want string
		existing   []string
	}{
		{"windows", plain, []string{"Local/Packages/Other_1"}},
		{"windows", private, []string{family}},
		{"windows", private, []string{plain, private}},
		{"windows", plain, []string{plain, family}},
		{"darwin", plain, []string{private}},
	} {
		home := filepath.Join(t.TempDir(), "Jo [1]")
		for _, name := range c.existing {
			if err := os.MkdirAll(filepath.Join(home, name), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		if got := client.User.file(c.goos, filepath.Join(home, "Roaming"), filepath.Join(home, "Local")); got != filepath.Join(home, c.want) {
			t.Errorf("on %s with %q: got %s", c.goos, c.existing, got)
		}
	}
}

func TestTrustIsAskedForOnlyWhereItIsNeeded(t *testing.T) {
	for _, c := range []struct {
		name, scope string
		want        bool
	}{{"codex", Project, true}, {"codex", User, false}, {"gemini", User, true}, {"opencode", Project, false}} {
		if client, _ := Find(c.name); (client.Trust[c.scope] != "") != c.want {
			t.Errorf("%+v", c)
		}
	}
}
