package capabilities_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestIgnoredFilesAreThoseThatGitIgnores(t *testing.T) {
	t.Parallel()
	r := hosttest.NewGitRepo(t, t.TempDir())
	hosttest.Write(t, r.Dir, ".gitignore", "\uFEFF# a.md\r\n/top.md\r\nout/\r\n*.gen.md  \r\n!keep.gen.md\r\nx/**/deep.md\r\ny/**\r\n!y/a.md\r\n[!a-y].md\r\n\\#*\r\na.md/\r\n!out/a.md\r\n")
	hosttest.Write(t, r.Dir, "x/.gitignore", "!b.gen.md\n/a.md\nout/keep.gen.md\n")
	for _, folder := range []string{"", "out/", "x/", "x/out/", "x/y/", "y/", "y/x/"} {
		for _, name := range []string{"a", "z", "top", "deep", "b.gen", "keep.gen", "#"} {
			hosttest.Write(t, r.Dir, folder+name+".md", "Stray")
		}
	}
	hosttest.Write(t, r.Dir, ".git/info/exclude", "x/top.md\nkeep.gen.md\n")
	for _, root := range []string{".", "x", "x/y", "y"} {
		got := unknownPaths(t, hosttest.Open(t, hosttest.Config(filepath.Join(r.Dir, root))))
		if want := r.Git("-C", root, "ls-files", "--others", "--exclude-standard", "*.md"); got != want {
			t.Errorf("in %s: got %q, want %q", root, got, want)
		}
	}
}

func TestARootIsServedWhateverIsIgnoredAboveIt(t *testing.T) {
	t.Parallel()
	r := hosttest.NewGitRepo(t, t.TempDir())
	hosttest.Write(t, r.Dir, "build/docs/a.md", "Stray")
	hosttest.Write(t, r.Dir, "build/docs/b.md", "Stray")
	host := hosttest.Open(t, hosttest.Config(filepath.Join(r.Dir, "build", "docs")))
	for _, step := range [][2]string{
		{"b.md", "a.md"}, {"build/\nb.md", "a.md\nb.md"}, {"/build/docs/a.md", "b.md"}, {"build/docs/*", "a.md\nb.md"},
		{"*", "a.md\nb.md"},
	} {
		hosttest.Write(t, r.Dir, ".gitignore", step[0])
		if got := unknownPaths(t, host); got != step[1] {
			t.Errorf("ignoring %q: got %q, want %q", step[0], got, step[1])
		}
	}
}

// unknownPaths lists the files that are no records, one on each line.
func unknownPaths(t *testing.T, host *hosttest.Host) string {
	t.Helper()
	var paths []string
	for _, path := range hosttest.MustCall(t, host, "get_summary", "").Get("artifacts").GetList("unknown_paths") {
		paths = append(paths, path.Text)
	}
	return strings.Join(paths, "\n")
}
