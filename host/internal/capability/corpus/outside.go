package corpus

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/capability/corpus/layout"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// group is files of one extension in one place, which are outside a corpus for one reason.
type group struct {
	place, ext string
	kind       layout.Kind
	isFolder   bool
	excluded   bool // the place is an exclusion's glob
	sample     bool
}

// findOutside describes the documents that the view lacks, the likeliest to matter first.
func (f *finder) findOutside(view confine.View) (outside []abi.Skipped) {
	counts := f.countOutside(view)
	for _, g := range slices.SortedFunc(maps.Keys(counts), func(a, b group) int {
		return cmp.Or(compareBool(a.sample, b.sample), counts[b]-counts[a], strings.Compare(a.place+a.ext, b.place+b.ext))
	}) {
		outside = append(outside, abi.Skipped{Path: g.place, Reason: f.reason(g, counts[g])})
	}
	for _, file := range f.layout.Refused {
		outside = append(outside, abi.Skipped{Path: file, Reason: "It points outside the root or at a dot-file, which is not followed. " +
			"Serve the pages with another --root, or " + f.addFlag + " GLOB."})
	}
	if !f.layout.Complete {
		outside = append(outside, abi.Skipped{Path: ".", Reason: fmt.Sprintf("Only the %d folders nearest the top were looked through "+
			"for documentation. Name any other with %s GLOB.", len(f.layout.Folders), f.addFlag)})
	}
	return outside
}

func (f *finder) countOutside(view confine.View) map[group]int {
	served := map[string]bool{} // the folders with a document somewhere under them
	var lacking []string
	for _, file := range f.layout.Files {
		if kind := layout.KindOf(file); view.Allows(file) {
			for folder := range foldersAbove(file) {
				served[folder] = true
			}
		} else if kind == layout.Page || kind != layout.Other && f.layout.Holds(file) {
			lacking = append(lacking, file)
		}
	}
	unexcluded := make([]confine.View, len(f.files.Exclude))
	for i := range unexcluded {
		unexcluded[i] = f.root.View(confine.Grant{Include: []string{"**"}, Exclude: f.files.Exclude[i : i+1]})
	}
	counts := map[group]int{}
	for _, file := range lacking {
		if i := slices.IndexFunc(unexcluded, func(v confine.View) bool { return !v.Allows(file) }); i >= 0 {
			counts[group{place: f.files.Exclude[i], excluded: true}]++
			continue
		}
		g := group{place: file, ext: path.Ext(file), kind: layout.KindOf(file)}
		for folder := range foldersAbove(file) {
			if folder != "." && (!g.isFolder || !served[folder] || served[g.place] && f.layout.Trees[g.place] == nil) {
				g.place, g.isFolder = folder, true
			}
		}
		g.sample = layout.IsSample(g.place + "/")
		counts[g]++
	}
	return counts
}

func (f *finder) reason(g group, count int) string {
	files := fmt.Sprintf("%d files", count)
	if count == 1 {
		files = "1 file"
	}
	if g.excluded {
		return fmt.Sprintf("This glob excludes %s. To change it, pass %s GLOB.", files, cmp.Or(f.excludeFlag, "another"))
	}
	subject, glob := "It is", confine.Literal(g.place)
	if g.isFolder {
		subject, glob = "It has "+strings.Replace(files, " ", " "+g.ext+" ", 1), glob+"/**/*"+g.ext
	}
	switch g.kind {
	case layout.Binary:
		return subject + " in a format that cannot be read."
	case layout.Text:
		return subject + " in a format that is not read. For a search as plain text, pass " + f.adding(glob)
	}
	return subject + " outside the documents that are served. " + f.remedy(glob)
}

func (d *discovery) remedy(glob string) string { return "To search there, pass " + d.adding(glob) }

// adding words the flag for a shell.
func (d *discovery) adding(glob string) string {
	separator := " "
	if strings.Contains(d.addFlag, " ") { // --set plugin.name
		separator = "="
	}
	return d.addFlag + separator + "'" + strings.ReplaceAll(glob, "'", `'\''`) + "'."
}

// foldersAbove yields the folders that hold a path, innermost first and "." last.
func foldersAbove(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name != "." {
			if name = path.Dir(name); !yield(name) {
				return
			}
		}
	}
}

// compareBool sorts false before true.
func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
