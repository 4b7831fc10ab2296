package git

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

var objectID = regexp.MustCompile(`^(?:[0-9a-f]{40}|[0-9a-f]{64})$`)

// repository is where git keeps the history of a root.
type repository struct {
	own    string // holds HEAD
	common string // holds objects and refs, which a linked work tree shares
	prefix string // the root's path in the work tree, with a final slash; empty at its top
}

// find returns the repository of the nearest work tree at or above root.
func find(root string) (repository, bool) {
	for top := range confine.Upwards(root) {
		marker := filepath.Join(top, ".git")
		info, err := os.Lstat(marker)
		if err != nil {
			continue
		}
		within, _ := confine.Within(top, root)
		r := repository{own: marker, common: marker, prefix: strings.TrimPrefix(within+"/", "./")}
		if info.IsDir() {
			return r, true
		}
		return r, r.follow(top)
	}
	return repository{}, false
}

// follow reads a .git file. A stranger's could name any repository on this
// machine, so the other end must vouch for it: as a work tree or as a submodule.
func (r *repository) follow(top string) bool {
	target, ok := strings.CutPrefix(readFile(top, ".git"), "gitdir: ")
	own, err := filepath.EvalSymlinks(from(top, target))
	if !ok || err != nil {
		return false
	}
	r.own, r.common = own, own
	if back, _ := confine.Within(top, from(own, readFile(own, "gitdir"))); back == ".git" {
		r.common = filepath.Dir(filepath.Dir(own))
		_, inside := confine.Within(top, own)
		return !inside && filepath.Base(filepath.Dir(own)) == "worktrees"
	}
	for line := range strings.Lines(readFile(own, "config")) {
		if tree, ok := strings.CutPrefix(strings.TrimSpace(line), "worktree = "); ok {
			back, _ := confine.Within(top, from(own, tree))
			return back == "."
		}
	}
	return false
}

func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// readFile returns "" for anything but a regular file inside dir.
func readFile(dir, name string) string {
	root, err := confine.Open(dir)
	if err != nil {
		return ""
	}
	defer root.Close()
	data, _, err := root.View(confine.Grant{Include: []string{confine.Literal(name)}}).Read(name, 64<<20)
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(data))
}

// checkedOut returns the commit that is checked out, or "". It is asked at every call, so it starts no program.
func (r repository) checkedOut() string {
	head := readFile(r.own, "HEAD")
	if ref, symbolic := strings.CutPrefix(head, "ref: "); symbolic {
		if head = readFile(r.common, ref); head == "" {
			before, _, found := strings.Cut(readFile(r.common, "packed-refs")+"\n", " "+ref+"\n")
			if found {
				head = before[strings.LastIndex(before, "\n")+1:]
			}
		}
	}
	if !objectID.MatchString(head) {
		return ""
	}
	return head
}

// checkObjects refuses a store that borrows from another, by links or by alternates.
func (r repository) checkObjects() error {
	objects := filepath.Join(r.common, "objects")
	for _, dir := range []string{objects, filepath.Join(objects, "pack"), filepath.Join(objects, "info")} {
		if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
			return errBorrowed
		}
		entries, _ := os.ReadDir(dir) // git says so if it needs one that is missing
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "alternates" || !e.IsDir() && !e.Type().IsRegular() }) {
			return errBorrowed
		}
	}
	return nil
}

var errBorrowed = errors.New("the repository takes objects from outside itself")
