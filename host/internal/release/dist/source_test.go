package dist

import (
	"fmt"
	"os"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/version"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// plainGit has none of the user's settings, and gives the same files the same commit.
var plainGit = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.org", "GIT_AUTHOR_DATE=2026-01-02T03:04:05Z",
	"GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.org", "GIT_COMMITTER_DATE=2026-01-02T03:04:05Z",
}

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	output, err := run(t.Context(), dir, plainGit, hosttest.Need(t, "git"), args...)
	hosttest.Must(t, err)
	return output
}

func TestDescribingACheckout(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	git(t, dir, "init")
	_, err := Describe(t.Context(), dir)
	contains(t, fmt.Sprint(err), "needs a git checkout")

	expect := func(number string, dirty bool) {
		t.Helper()
		source, err := Describe(t.Context(), dir)
		hosttest.Must(t, err)
		want := version.Stamp{Version: number, Commit: git(t, dir, "rev-parse", "HEAD"), Dirty: dirty}
		if source.Stamp != want || source.Time.String() != "2026-01-02 03:04:05 +0000 UTC" {
			t.Errorf("got %s at %s, want %s", source.Stamp, source.Time, want)
		}
	}
	git(t, dir, "commit", "--allow-empty", "-m", "First")
	git(t, dir, "tag", "v2")
	expect("0.1.0", false)
	git(t, dir, "tag", "v0.9.0")
	git(t, dir, "commit", "--allow-empty", "-m", "Second")
	git(t, dir, "tag", "v0.10.0")
	expect("0.10.0", false)
	git(t, dir, "checkout", "v0.9.0")
	hosttest.Write(t, dir, "new.go", "")
	expect("0.9.0", true)
}
