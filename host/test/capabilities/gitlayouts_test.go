package capabilities_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/capability/git"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func probeAt(t *testing.T, root string) config.Config {
	c := hosttest.Config(root)
	c.PluginPaths = []string{hosttest.TestPlugin(t, "probe")}
	return c
}

// origin is a repository in which a.md has three versions, b.md has one, and the state folder is tracked.
type origin struct {
	*hosttest.GitRepo
	first string
}

func newOrigin(t *testing.T, options ...string) origin {
	r := hosttest.NewGitRepo(t, t.TempDir(), options...)
	r.Git("config", "uploadpack.allowFilter", "true")
	first := r.Commit("a.md", "One", "b.md", "Old", ".proviso/kept", "1")
	r.Commit("a.md", "Two")
	r.Commit("a.md", "Three")
	return origin{r, first}
}

func (o origin) clone(t *testing.T, options ...string) *hosttest.GitRepo {
	clone := *o.GitRepo
	clone.Dir = t.TempDir()
	o.Git(append(append([]string{"clone"}, options...), "file://"+o.Dir, clone.Dir)...)
	return &clone
}

// wantHistory runs a script on the reply about a.md and b.md, and expects the state folder to be seen as tracked.
func (o origin) wantHistory(t *testing.T, root, wants string) {
	t.Helper()
	c := probeAt(t, root)
	hosttest.RunScript(t, c, fmt.Sprintf(`call history {"paths": ["a.md", "b.md"], "since": %q, "of": "a.md"}`+"\n%s", o.first, wants))
	if !git.Tracks(root, ".proviso") || git.Tracks(root, ".other") {
		t.Error("what the index tracks was not read")
	}
}

const wholeHistory = `
want gap null
want changed ["a.md"]
want texts ["One", "Two", "Three"]`

func TestGitReadsASeparateGitDir(t *testing.T) {
	t.Parallel()
	o := newOrigin(t)
	clone := o.clone(t, "--separate-git-dir", filepath.Join(t.TempDir(), "elsewhere"))
	o.wantHistory(t, clone.Dir, wholeHistory)
	clone.Git("update-index", "--split-index")
	o.wantHistory(t, clone.Dir, wholeHistory)

	// Nothing shows that a copy of the work tree belongs to the repository, until its owner says so.
	copied := *clone
	copied.Dir = t.TempDir()
	hosttest.Must(t, os.CopyFS(copied.Dir, os.DirFS(clone.Dir)))
	o.wantHistory(t, copied.Dir, `want gap.kind "unvouched"`+"\nwant last [null, null]")
	copied.Git("config", "core.worktree", copied.Dir)
	o.wantHistory(t, copied.Dir, wholeHistory)
}

func TestGitReadsAReftable(t *testing.T) {
	t.Parallel()
	if _, err := hosttest.NewGitRepo(t, t.TempDir()).TryGit("init", "--ref-format=reftable", "inner"); err != nil {
		hosttest.Lack(t, "the git on the PATH is older than 2.45, and has no reftable")
	}
	o := newOrigin(t, "--ref-format=reftable", "--object-format=sha256")
	tree := filepath.Join(t.TempDir(), "tree")
	o.Git("worktree", "add", tree)
	c := probeAt(t, o.Dir)
	host := hosttest.Open(t, c)
	for _, text := range []string{"Four", "Five"} {
		id := o.Commit("a.md", text)
		if got := hosttest.MustCall(t, host, "history", `{"paths": ["a.md"]}`); !strings.Contains(got.String(), id) {
			t.Errorf("the commit of %s was not seen: %s", text, got)
		}
	}
	o.wantHistory(t, tree, wholeHistory)

	empty := hosttest.NewGitRepo(t, t.TempDir(), "--ref-format=reftable", "--object-format=sha256")
	c = probeAt(t, empty.Dir)
	hosttest.RunScript(t, c, "call history {}\n"+`want gap.kind "no_commits"`)

	theirs, err := filepath.Glob(filepath.Join(o.Dir, ".git", "reftable", "*.ref"))
	hosttest.Must(t, err)
	borrowed, err := filepath.Rel(filepath.Join(empty.Dir, ".git", "reftable"), theirs[0])
	hosttest.Must(t, err)
	hosttest.Write(t, empty.Dir, ".git/reftable/tables.list", borrowed+"\n")
	hosttest.RunScript(t, c, "call history {}\n"+`want gap.kind "unreadable"`)
}

func TestGitSaysWhatACloneLacks(t *testing.T) {
	t.Parallel()
	o := newOrigin(t)
	blobless := o.clone(t, "--filter=blob:none")
	missing := func() string { return blobless.Git("rev-list", "--objects", "--missing=print", "HEAD") }
	before := missing()
	o.wantHistory(t, blobless.Dir, fmt.Sprintf(`
want gap null
want last.1.id %q
want changed ["a.md"]
want texts ["", "", "Three"]
want versions.1.skipped "its content is not in this clone, which may be a partial one"`, o.first))
	if missing() != before {
		t.Error("objects were fetched")
	}

	treeless := o.clone(t, "--filter=tree:0")
	o.wantHistory(t, treeless.Dir, `want gap.kind "unreadable"`+"\nwant last [null, null]\nwant changed null")
	treeless.Git("fetch", "--refetch", "--no-filter")
	o.wantHistory(t, treeless.Dir, wholeHistory)

	o.wantHistory(t, o.clone(t, "--reference", o.Dir).Dir, `want gap.kind "borrowed"`+"\nwant last [null, null]")

	shallow := o.clone(t, "--depth=2")
	o.wantHistory(t, shallow.Dir, fmt.Sprintf(`
want gap.kind "shallow"
want last.0.id %q
want last.1 null
want changed null
want texts ["Two", "Three"]
want versions.0.boundary true`, o.Git("rev-parse", "HEAD")))

	c := probeAt(t, shallow.Dir)
	host := hosttest.Open(t, c)
	hosttest.MustCall(t, host, "history", `{"of": "a.md"}`)
	shallow.Git("fetch", "--unshallow")
	if got := hosttest.MustCall(t, host, "history", `{"of": "a.md"}`); len(got.GetList("texts")) != 3 {
		t.Errorf("what was fetched under a running server was not seen: %s", got)
	}
}

func TestGitSaysWhyThereIsNoHistory(t *testing.T) {
	c := probeAt(t, t.TempDir())
	want := func(kind string) { hosttest.RunScript(t, c, fmt.Sprintf("call history {}\nwant gap.kind %q", kind)) }
	want("no_repository")
	r := hosttest.NewGitRepo(t, c.Root)
	want("no_commits")
	r.Commit("a.md", "One")
	t.Setenv("PATH", t.TempDir())
	want("no_git")
}
