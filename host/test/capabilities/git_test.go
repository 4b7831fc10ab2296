package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestGitTellsOnlyOfGrantedFiles(t *testing.T) {
	c := probed(t)
	c.Exclude = []string{"private"}
	r := newRepo(t, c.Root, "--object-format=sha256")
	first := r.commit("a.md", "One", "seen.txt", "1", ".env", "1", "private/b.md", "1")
	r.git("checkout", "-b", "side")
	r.commit("a.md", "Side", "seen.txt", secret, ".env", secret, "private/b.md", secret)
	r.git("checkout", "-")
	r.git("merge", "--no-ff", "--no-commit", "side")
	merge := r.commit("a.md", "Changed in the merge")
	play(t, c, fmt.Sprintf(`
call history {"paths": ["seen.txt", ".env", "private/b.md", "private", "../a.md"], "since": %q, "of": "a.md"}
want last [null, null, null, null, null]
want changed ["seen.txt"]
want texts ["One", "Side", "Changed in the merge"]
call history {"paths": ["a.md"]}
want last.0.id %q
call history {"of": "seen.txt"}
refused DENIED
call history {"of": "private/b.md"}
refused DENIED`, first, merge))
}

func TestGitRunsNothingThatARepositoryConfigures(t *testing.T) {
	c, scratch := probed(t), t.TempDir()
	hosttest.Need(t, "sh")
	r, ran, trap := newRepo(t, c.Root), filepath.Join(scratch, "ran"), filepath.Join(scratch, "trap")
	first := r.commit("a.md", "One", ".gitattributes", "* diff=trap filter=trap")
	r.commit("a.md", "Two")
	signed := strings.Replace(r.git("cat-file", "commit", "HEAD"), "\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n", 1)
	hosttest.Write(t, scratch, "signed", signed+"\n")
	r.git("update-ref", "HEAD", r.git("hash-object", "-w", "-t", "commit", filepath.Join(scratch, "signed")))
	blob := r.git("rev-parse", first+":a.md")
	hosttest.Must(t, os.Remove(filepath.Join(c.Root, ".git", "objects", blob[:2], blob[2:]))) // so that git would fetch it

	hosttest.Must(t, os.WriteFile(trap, []byte("#!/bin/sh\ntouch "+ran+"\n"), 0o755))
	hosttest.Write(t, scratch, "included", strings.ReplaceAll(`[core]
fsmonitor = TRAP
pager = TRAP
hooksPath = `+scratch+`
[log]
showSignature = true
[gpg]
program = TRAP
[diff]
external = TRAP
[diff "trap"]
textconv = TRAP
[filter "trap"]
clean = TRAP
smudge = TRAP
[remote "origin"]
url = `+scratch+`
uploadpack = TRAP
promisor = true
`, "TRAP", trap))
	r.git("config", "include.path", filepath.Join(scratch, "included"))
	for _, plain := range [][]string{{"log"}, {"status"}, {"cat-file", "-p", blob}} {
		if _, _ = r.try(plain...); os.Remove(ran) != nil {
			t.Fatalf("plain git %v does not spring the trap, so this test proves nothing", plain)
		}
	}
	play(t, c, fmt.Sprintf(`
call history {"paths": ["a.md"], "since": %q, "of": "a.md"}
want changed ["a.md"]
want texts ["", "Two"]
call history {"paths": ["a.md"], "since": %q}
want changed null`, first, blob))
	if _, err := os.Stat(ran); err == nil {
		t.Error("a program that the repository names was run")
	}
}

func TestARootCannotBorrowAnotherRepository(t *testing.T) {
	c, other := probed(t), newRepo(t, t.TempDir())
	head, theirs := other.commit("a.md", secret), filepath.Join(other.dir, ".git")
	own := func(root string) { hosttest.Write(t, root, ".git/HEAD", head) }
	for name, plant := range map[string]func(root string){
		"pointer":   func(root string) { hosttest.Write(t, root, ".git", "gitdir: "+theirs) },
		"link":      func(root string) { hosttest.Must(t, os.Symlink(theirs, filepath.Join(root, ".git"))) },
		"commondir": func(root string) { own(root); hosttest.Write(t, root, ".git/commondir", theirs) },
		"alternates": func(root string) {
			own(root)
			hosttest.Write(t, root, ".git/objects/info/alternates", theirs+"/objects")
		},
		"objects": func(root string) {
			own(root)
			hosttest.Must(t, os.Symlink(theirs+"/objects", filepath.Join(root, ".git", "objects")))
		},
	} {
		c.Root = t.TempDir()
		plant(c.Root)
		if got := answer(t, hosttest.Open(t, c), "history", `{"of": "a.md"}`); len(got.GetList("texts")) > 0 {
			t.Errorf("%s: %s", name, got)
		}
	}
	// A linked work tree and a submodule are vouched for by their other ends.
	tree, outer := filepath.Join(t.TempDir(), "tree"), newRepo(t, t.TempDir())
	other.git("worktree", "add", tree)
	outer.git("-c", "protocol.file.allow=always", "submodule", "add", other.dir, "inner")
	for _, c.Root = range []string{tree, filepath.Join(outer.dir, "inner")} {
		play(t, c, `call history {"of": "a.md"}`+"\nwant texts.# 1")
	}
}
