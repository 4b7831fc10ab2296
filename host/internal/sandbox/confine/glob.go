package confine

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Grant names files by glob. A glob is a slash-separated path in which *, ?
// and [a-z] match within one name and ** matches any number of folders.
type Grant struct {
	// Include holds for whole paths. A name that starts with a dot matches no
	// wildcard, and a file's extension matches in either letter case.
	Include []string `json:"include"`
	// Exclude errs towards hiding. It ignores spelling (see fold), matches dot-files, covers
	// what is inside a folder, and without a slash holds at any depth.
	Exclude []string `json:"exclude"`
	// Gitignore leaves out of walks what the repository's ignore files name. It hides nothing from a read.
	Gitignore bool `json:"gitignore,omitempty"`
}

// CheckGlob returns an error for a glob that is malformed or leaves the root.
func CheckGlob(glob string) error {
	if glob == "" || len(glob) > maxPathLen || strings.HasPrefix(glob, "/") || slices.Contains(strings.Split(glob, "/"), "..") {
		return fmt.Errorf("%.200q must be a relative path that stays inside the root", glob)
	}
	for _, name := range split(glob) {
		if _, err := path.Match(name, ""); err != nil {
			return fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	return nil
}

// NamesDotFile reports whether a glob can reach a file or folder whose name starts with a dot.
func NamesDotFile(glob string) bool { return slices.ContainsFunc(split(glob), dotted) }

// Literal returns a glob that matches exactly the given path.
func Literal(name string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(name)
}

func split(glob string) []string { return strings.Split(path.Clean(glob), "/") }

// rules is a Grant with its globs split into names.
type rules struct {
	include, exclude [][]string
	excludedNames    []string // the usual exclusion, a plain name at any depth, needs no glob
	gitignore        bool

	trees                map[string][]string // see Extent
	aboveTrees, withheld map[string]bool
}

func (g Grant) rules() rules {
	r := rules{gitignore: g.Gitignore}
	for _, glob := range g.Include {
		r.include = append(r.include, split(glob))
	}
	for _, glob := range g.Exclude {
		if name := strings.TrimSuffix(glob, "/"); !strings.ContainsAny(name, `/*?[\`) && strings.Trim(name, ".") != "" {
			r.excludedNames = append(r.excludedNames, fold(name))
			continue
		} else if !strings.Contains(name, "/") {
			glob = "**/" + glob
		}
		glob = strings.TrimPrefix(glob, "/") + "/**"
		for _, spelling := range slices.Compact([]string{lower(glob), foldLetters(glob)}) {
			r.exclude = append(r.exclude, split(spelling))
		}
	}
	return r
}

// allows reports whether the file at name is granted.
func (r rules) allows(name string) bool {
	ext := path.Ext(name)
	lowered := strings.ToLower(ext)
	included := ext != "" && r.inTree(name, lowered) || slices.ContainsFunc(r.include, func(glob []string) bool {
		return matches(glob, name, false) || lowered != ext && matches(glob, strings.TrimSuffix(name, ext)+lowered, false)
	})
	return included && !r.excludes(name) && !r.withholds(name)
}

// enters reports whether anything inside the folder could be granted.
func (r rules) enters(folder string) bool {
	included := r.aboveTrees[folder] || r.inTree(folder, "") || slices.ContainsFunc(r.include, func(glob []string) bool {
		_, partly := advance(glob, folder, false)
		return partly
	})
	return included && !r.excludes(folder)
}

func (r rules) excludes(name string) bool {
	folded := fold(name)
	for part := range strings.SplitSeq(folded, "/") {
		if slices.Contains(r.excludedNames, part) {
			return true
		}
	}
	name = lower(name) // folding can change the number of characters, which ? counts
	return slices.ContainsFunc(r.exclude, func(glob []string) bool {
		return matches(glob, folded, true) || name != folded && matches(glob, name, true)
	})
}

func matches(glob []string, name string, wildDots bool) bool {
	wholly, _ := advance(glob, name, wildDots)
	return wholly
}

// advance runs a glob over a path and reports whether the path can end at the glob's end, and whether it can before
// that. Glob libraries do not answer the second question, which lets a walk skip whole folders, and their wildcards
// match dot-files, which a grant's must not. It never backtracks, whatever the glob.
func advance(glob []string, name string, wildDots bool) (wholly, partly bool) {
	states := make([]bool, 2*(len(glob)+1))
	now, next := states[:len(glob)+1], states[len(glob)+1:]
	now[0] = true
	skipEmpty(glob, now)
	for part := range strings.SplitSeq(name, "/") {
		clear(next)
		for i, pattern := range glob {
			if !now[i] || dotted(part) && !dotted(pattern) && !wildDots {
				continue
			}
			if pattern == "**" {
				next[i] = true
			} else if ok, _ := path.Match(pattern, part); ok {
				next[i+1] = true
			}
		}
		if !slices.Contains(next, true) {
			return false, false
		}
		skipEmpty(glob, next)
		now, next = next, now
	}
	return now[len(glob)], slices.Contains(now[:len(glob)], true)
}

// skipEmpty lets each ** that has been reached match no folder at all.
func skipEmpty(glob []string, reached []bool) {
	for i, pattern := range glob {
		if reached[i] && pattern == "**" {
			reached[i+1] = true
		}
	}
}
