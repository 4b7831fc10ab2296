package confine

import (
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

const maxWalkDepth = 64

// Entry is a file that a walk found.
type Entry struct {
	Path string
	Info fs.FileInfo
}

// Walk lists, by path, the granted regular files that also match one of the
// globs, if any are given. It follows no link, and passes over what it may
// not read. More than limit files is an error.
func (v View) Walk(ctx context.Context, limit int, globs ...string) ([]Entry, error) {
	w := v.walker(limit, &Watch{})
	if len(globs) > 0 {
		w.filters = append(w.filters, Grant{Include: globs}.rules())
	}
	return w.run(ctx, v)
}

// Watch tells whether a walk would find what the last one found, without walking. It is not safe for concurrent use.
type Watch struct {
	notifier
	viewer viewer
	veil   *Veil // when the last walk began
}

// Walk is View.Walk, after which w reports changes to what it found.
func (w *Watch) Walk(ctx context.Context, v View, limit int) ([]Entry, error) {
	w.begin()
	w.viewer, w.veil = v.viewer, v.viewer.current()
	return v.walker(limit, w).run(ctx, v)
}

// Quiet reports whether nothing has changed since the last walk began.
func (w *Watch) Quiet() bool { return w.quiet() && w.veil == w.viewer.current() }

func (v View) walker(limit int, watch *Watch) *walker {
	w := &walker{filters: []rules{v.rules}, viewer: v.viewer, limit: limit, watch: watch}
	if v.only != nil {
		w.filters = append(w.filters, *v.only)
	}
	return w
}

type walker struct {
	filters []rules
	viewer  viewer
	limit   int
	watch   *Watch
	found   []Entry
}

func (w *walker) run(ctx context.Context, v View) ([]Entry, error) {
	if v.dir == nil {
		return nil, nil
	}
	var ignored ignores
	if v.rules.gitignore {
		ignored = w.inherited(v.dir)
	}
	err := w.folder(ctx, v.dir, ".", ignored)
	slices.SortFunc(w.found, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return w.found, err
}

func (w *walker) folder(ctx context.Context, dir *os.Root, at string, ignored ignores) error {
	names := w.namesIn(dir)
	if w.filters[0].gitignore {
		ignored = ignored.with(dir, ".gitignore", at)
	}
	for _, name := range names {
		if err := ctx.Err(); err != nil {
			return err
		}
		full := path.Join(at, name)
		wanted, entered := w.all(rules.allows, full), strings.Count(full, "/") < maxWalkDepth && w.all(rules.enters, full)
		if !wanted && !entered || !utf8.ValidString(name) || w.viewer.veilsName(full) {
			continue
		}
		info, err := dir.Lstat(name)
		switch {
		case err != nil: // removed since it was listed
		case wanted && info.Mode().IsRegular() && !ignored.hide(full, false):
			if w.viewer.veilsContent(info.Size(), place{dir, name, info}.content) {
				continue
			}
			if len(w.found) == w.limit {
				return fault.Limit("files", "More than %d files match. Narrow the globs or exclude some folders.", w.limit)
			}
			w.watch.file(info)
			w.found = append(w.found, Entry{full, info})
		case entered && info.IsDir() && !ignored.hide(full, true):
			inner, err := place{dir, name, info}.openFolder()
			if err != nil {
				continue
			}
			err = w.folder(ctx, inner, full, ignored)
			inner.Close()
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walker) all(holds func(rules, string) bool, name string) bool {
	return !slices.ContainsFunc(w.filters, func(r rules) bool { return !holds(r, name) })
}

func (w *walker) namesIn(dir *os.Root) []string {
	file, err := dir.Open(".")
	if err != nil {
		return nil
	}
	defer file.Close()
	w.watch.folder(file)
	names, _ := file.Readdirnames(-1)
	return names
}
