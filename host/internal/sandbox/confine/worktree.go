package confine

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// inherited returns the patterns that a root takes from the work tree around it. Their files
// are outside every grant, but can only hide. A root that is itself ignored was asked for
// all the same, so it takes none.
func (w *walker) inherited(root *os.Root) ignores {
	top, within := workTree(root.Name())
	if top == "" {
		return ignores{}
	}
	all := w.withFile(ignores{}, filepath.Join(top, ".git", "info", "exclude"), ".")
	if within == "." {
		return all
	}
	at := "."
	for name := range strings.SplitSeq(within, "/") {
		all = w.withFile(all, filepath.Join(top, at, ".gitignore"), at)
		if at = path.Join(at, name); all.hide(at, true) {
			return ignores{}
		}
	}
	all.lead = within + "/"
	// "build/*" is another way to ignore build.
	shown := func(name string) bool { return !dotted(name) && (!all.hide(name, true) || !all.hide(name, false)) }
	if names, _ := w.namesIn(root); !slices.ContainsFunc(names, shown) {
		return ignores{}
	}
	return all
}

// workTree returns the nearest folder at or above dir that holds .git, or "", and the path of dir in it.
func workTree(dir string) (top, within string) {
	dir, _ = filepath.Abs(dir) // it fails only if the working folder is gone
	for top := range Upwards(dir) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			within, _ = Within(top, dir)
			return top, within
		}
	}
	return "", ""
}

// withFile adds the patterns of a file outside the root, and watches for changes to it.
func (w *walker) withFile(outer ignores, file, at string) ignores {
	dir, err := os.OpenRoot(filepath.Dir(file) + string(filepath.Separator)) // the slash refuses a pipe, which would block
	if err != nil {
		return outer
	}
	defer dir.Close()
	if folder, err := dir.Open("."); err == nil {
		w.watch.folder(folder)
		folder.Close()
	}
	return outer.with(dir, filepath.Base(file), at)
}
