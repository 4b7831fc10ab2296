// Package confine is the host's only way to files that a plugin names.
//
// os.Root keeps a path inside a folder, but follows a link that stays inside
// it, such as docs/a.md -> ../.env. This package opens one name at a time and
// follows links itself, so that a grant holds for the file actually opened.
package confine

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// In bytes.
const (
	maxPathLen = 1024
	maxNameLen = 255
)

// Root is a folder, less what is hidden from every plugin.
type Root struct {
	dir     *os.Root
	hidden  []string
	watches *[]*Watch
	viewer  viewer
}

// Open opens a folder. No grant can reach what the hidden globs exclude.
func Open(dir string, hidden ...string) (*Root, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Root{dir: root, hidden: hidden, watches: new([]*Watch)}, nil
}

// Close releases the folder and its watches.
func (r *Root) Close() error {
	for _, w := range *r.watches {
		w.close()
	}
	return r.dir.Close()
}

// Dir returns the folder's path.
func (r *Root) Dir() string { return r.dir.Name() }

// Watch returns a watch that lasts as long as the root. It is not safe for concurrent use.
func (r *Root) Watch() *Watch {
	w := &Watch{}
	*r.watches = append(*r.watches, w)
	return w
}

// Unhidden returns the same folder with nothing hidden, for the host's own reading.
func (r *Root) Unhidden() *Root { return &Root{dir: r.dir} }

// View is what one grant may see of a root. The zero View sees nothing.
type View struct {
	dir   *os.Root
	rules rules
	// only, if set, narrows the rules further.
	only   *rules
	viewer viewer

	prune func(name string) bool // see Extent
	keep  rules
}

// View narrows the root to a grant.
func (r *Root) View(grant Grant) View {
	grant.Exclude = slices.Concat(grant.Exclude, r.hidden)
	return View{dir: r.dir, rules: grant.rules(), viewer: r.viewer}
}

// Only narrows the view to the paths that also match one of the globs.
func (v View) Only(globs []string) View {
	v.only = new(Grant{Include: globs}.rules())
	return v
}

// Allows reports whether the view grants a path, whatever stands there.
func (v View) Allows(name string) bool {
	_, err := v.admit(name)
	return err == nil
}

// Dir returns the folder that the view is of.
func (v View) Dir() string { return v.dir.Name() }

// Within reports whether target is dir or inside it, and its slash-separated
// path there. Links in the part of each path that exists are resolved.
func Within(dir, target string) (string, bool) {
	dir, target = resolved(dir), resolved(target)
	rel, err := filepath.Rel(dir, target)
	if err != nil || !filepath.IsLocal(rel) {
		rel, err = filepath.Rel(asSpeltIn(target, dir), target)
	}
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

// asSpeltIn returns the part of target that is the folder dir, or else dir. One folder can have
// several paths: in another letter case, through a junction, or where it is mounted twice.
func asSpeltIn(target, dir string) string {
	if folder, err := os.Stat(dir); err == nil && filepath.IsAbs(target) {
		for at := range Upwards(target) {
			if info, err := os.Stat(at); err == nil && os.SameFile(info, folder) {
				return at
			}
		}
	}
	return dir
}

// Under returns the path in dir of an absolute name that is inside it. It returns any other name as it is.
func Under(dir, name string) (string, bool) {
	if filepath.IsAbs(name) {
		if rel, inside := Within(dir, name); inside {
			return rel, true
		}
	}
	return name, false
}

// Upwards yields the real path of an absolute folder, and then each folder above it.
func Upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := resolved(dir); yield(at) && filepath.Dir(at) != at; {
			at = filepath.Dir(at)
		}
	}
}

func resolved(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	if parent := filepath.Dir(name); parent != name {
		return filepath.Join(resolved(parent), filepath.Base(name))
	}
	return name
}

// admit returns name in its clean form if the view grants it.
func (v View) admit(name string) (string, error) {
	clean := path.Clean(name)
	switch {
	case len(name) > maxPathLen, len(name) > maxNameLen && slices.ContainsFunc(strings.Split(name, "/"), tooLong):
		return "", denied(name, "is too long")
	case !fs.ValidPath(clean) || !filepath.IsLocal(clean) || strings.ContainsAny(name, "\\\x00"),
		name != clean && slices.Contains(strings.Split(name, "/"), ".."):
		return "", denied(name, "is not a relative path that stays inside the root")
	case isReserved(runtime.GOOS, clean):
		return "", denied(name, "is not a name that this system gives to a file")
	case !v.rules.allows(clean), v.only != nil && !v.only.allows(clean):
		return "", denied(name, "is not among the files granted to this plugin")
	case v.viewer.veilsName(clean):
		return "", denied(name, errVeiled.Error())
	}
	return clean, nil
}

func tooLong(name string) bool { return len(name) > maxNameLen }

func denied(name, reason string) error {
	return fault.New(fault.Denied, "The path %q %s.", text.Clip(name, 200), reason)
}

// describe words a file system error without the host's own paths.
func describe(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return fault.Missing("file", name, "There is no file %q.", name)
	}
	for _, refusal := range []error{errLink, errAlias, errSwapped, errSpecial, errExists, errVeiled} {
		if errors.Is(err, refusal) {
			return denied(name, err.Error())
		}
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return fault.New(fault.Other, "The file %q cannot be used: %v.", name, errno)
	}
	return err
}
