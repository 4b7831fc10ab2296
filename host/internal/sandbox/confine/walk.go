package confine

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"runtime"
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
	err := w.run(ctx)
	return w.found, err
}

// Watch tells whether a walk would find what the last one found, without walking. It is not safe for concurrent use.
type Watch struct {
	notifier
	viewer viewer
	veil   *Veil // when the last walk began
}

// Walk is View.Walk, after which w reports changes to what it found. It also returns, by path, what it passed over.
// More than limit files is an error, unless the view has an Extent.
func (w *Watch) Walk(ctx context.Context, v View, limit int) ([]Entry, []Omission, error) {
	w.start(v)
	walk := v.walker(limit, w)
	err := walk.run(ctx)
	return walk.found, walk.omitted, err
}

func (w *Watch) start(v View) {
	w.begin()
	w.viewer, w.veil = v.viewer, v.viewer.current()
}

// Quiet reports whether nothing has changed since the last walk began.
func (w *Watch) Quiet() bool { return w.quiet() && w.veil == w.viewer.current() }

func (v View) walker(limit int, watch *Watch) *walker {
	w := &walker{View: v, filters: []rules{v.rules}, limit: limit, watch: watch}
	if v.only != nil {
		w.filters = append(w.filters, *v.only)
	}
	return w
}

type walker struct {
	View
	filters []rules
	limit   int
	watch   *Watch
	found   []Entry
	omitted []Omission
}

// location is a folder that a walk is in.
type location struct {
	path    string
	ignored ignores
	cause   Cause // if set, the walk is here only for the files that it must keep
}

func (w *walker) run(ctx context.Context) error {
	if w.dir == nil {
		return nil
	}
	top := location{path: "."}
	if w.rules.gitignore {
		top.ignored = w.inherited(w.dir)
	}
	err := w.folder(ctx, w.dir, top)
	slices.SortFunc(w.found, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	slices.SortFunc(w.omitted, func(a, b Omission) int { return strings.Compare(a.Path, b.Path) })
	return err
}

func (w *walker) folder(ctx context.Context, dir *os.Root, at location) error {
	names, err := w.namesIn(dir)
	if err != nil { // such as one that is only in the cloud, while offline
		w.omit(at.path, Unreadable)
	}
	if slices.Sort(names); w.rules.gitignore {
		at.ignored = at.ignored.with(dir, ".gitignore", at.path)
	}
	for _, name := range names {
		if err := ctx.Err(); err != nil {
			return err
		}
		full := path.Join(at.path, name)
		wanted, entered := w.all(rules.allows, full), w.all(rules.enters, full)
		if !wanted && !entered {
			continue
		}
		if w.viewer.veilsName(full) {
			w.omitPrivate()
			continue
		}
		info, err := dir.Lstat(name)
		if err != nil {
			if !errors.Is(err, fs.ErrNotExist) { // else it was removed since it was listed
				w.omit(full, Unreadable)
			}
			continue
		}
		switch here := (place{dir, name, info}); {
		case wanted && here.isFile():
			err = w.file(here, at, full)
		case entered && info.IsDir():
			err = w.enter(ctx, here, at, full)
		case here.isLink() && (wanted || path.Ext(name) == ""):
			w.omit(full, cmp.Or(at.excuse(full, false), Link))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// excuse returns why something in the folder is passed over unless it must be kept, or 0.
func (at location) excuse(full string, isFolder bool) Cause {
	if at.cause == 0 && at.ignored.hide(full, isFolder) {
		return Ignored
	}
	return at.cause
}

func (w *walker) file(p place, at location, full string) error {
	switch cause := at.excuse(full, false); {
	case w.viewer.veilsFile(full, p):
		w.omitPrivate()
	case !utf8.ValidString(full), isReserved(runtime.GOOS, full):
		w.omit(full, Unreadable)
	case cause != 0 && !w.keep.allows(full):
		w.omit(full, cause)
	case len(w.found) < w.limit:
		w.watch.file(p.info)
		w.found = append(w.found, Entry{full, p.info})
	case w.rules.trees != nil:
		w.omit(full, TooMany)
	default:
		return fault.Limit("files", "More than %d files match. Narrow the globs or exclude some folders.", w.limit)
	}
	return nil
}

func (w *walker) enter(ctx context.Context, p place, at location, full string) error {
	inside := location{full, at.ignored, at.excuse(full, true)}
	if w.prune != nil && w.prune(p.name) {
		inside.cause = Pruned
	}
	switch {
	case inside.cause != 0 && !w.keep.enters(full):
		w.omit(full, inside.cause)
	case strings.Count(full, "/") >= maxWalkDepth:
		w.omit(full, TooDeep)
	case len(w.found) == w.limit && w.rules.trees != nil:
		w.omit(full, TooMany)
	default:
		inner, err := p.openFolder()
		if err != nil {
			w.omit(full, Unreadable)
			return nil
		}
		defer inner.Close()
		return w.folder(ctx, inner, inside)
	}
	return nil
}

func (w *walker) omit(name string, cause Cause) {
	w.omitted = append(w.omitted, Omission{strings.ToValidUTF8(name, "\uFFFD"), cause})
}

func (w *walker) all(holds func(rules, string) bool, name string) bool {
	return !slices.ContainsFunc(w.filters, func(r rules) bool { return !holds(r, name) })
}

func (w *walker) namesIn(dir *os.Root) ([]string, error) {
	file, err := dir.Open(".")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	w.watch.folder(file)
	return file.Readdirnames(-1)
}
