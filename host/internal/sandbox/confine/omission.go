package confine

import (
	"path"
	"slices"
)

// Omission is a file or folder that a walk passed over, although the globs reach it.
type Omission struct {
	Path  string
	Cause Cause
}

// Cause is why a walk passed over something.
type Cause int

// The causes.
const (
	Ignored    Cause = iota + 1 // by git
	Pruned                      // a folder that Extent.Prune names
	Link                        // a symbolic link
	Unreadable                  // for want of permission, or with a name that is not UTF-8
	TooDeep
	TooMany // met after the limit on files was reached
	Private // any number of veiled files, with the path "." so that none is named
)

// Extent is where a view's files are beyond its globs, and what its walks pass over.
type Extent struct {
	// Trees holds, by folder, the extensions of the files that are granted at any depth under it. Dot-files are not.
	Trees map[string][]string
	// Prune reports whether walks pass over the folders with a name.
	Prune func(name string) bool
	// Keep holds the globs of files that walks list, even if they are ignored or in a pruned folder.
	Keep []string
}

// Extend returns the view with an extent. Its exclusions still hold, and its walks leave out what git ignores.
func (v View) Extend(e Extent) View {
	v.rules.gitignore, v.rules.trees, v.rules.aboveTrees = true, e.Trees, map[string]bool{}
	for folder := range e.Trees {
		for ; folder != "."; folder = path.Dir(folder) {
			v.rules.aboveTrees[folder] = true
		}
	}
	v.prune, v.keep = e.Prune, Grant{Include: e.Keep}.rules()
	return v
}

// Without returns the view less what a walk of it left out as ignored or pruned, so that a read agrees with the walk.
func (v View) Without(omitted []Omission) View {
	v.rules.withheld = map[string]bool{}
	for _, o := range omitted {
		if o.Cause == Ignored || o.Cause == Pruned {
			v.rules.withheld[o.Path] = true
		}
	}
	return v
}

func (w *walker) omitPrivate() {
	if private := (Omission{".", Private}); !slices.Contains(w.omitted, private) {
		w.omitted = slices.Insert(w.omitted, 0, private) // where the next search ends at once
	}
}

// inTree reports whether a path is under one of the trees and, unless ext is empty, whether that tree takes the extension.
func (r rules) inTree(name, ext string) bool {
	for len(r.trees) > 0 && name != "." && !dotted(path.Base(name)) {
		name = path.Dir(name)
		if extensions, ok := r.trees[name]; ok && (ext == "" || slices.Contains(extensions, ext)) {
			return true
		}
	}
	return false
}

func (r rules) withholds(name string) bool {
	for ; len(r.withheld) > 0 && name != "."; name = path.Dir(name) {
		if r.withheld[name] {
			return true
		}
	}
	return false
}
