package confine

import (
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits on a scan. Watches come out of an allowance that all of a user's programs share.
const (
	maxScannedEntries = 100_000
	maxWatchedFolders = 500
)

// Scan asks for the names in a root, nearest the top first. It passes over dot-files, links, and what is
// excluded, veiled or ignored by git.
type Scan struct {
	MaxFolders int
	// Enter and Want choose folders and files by name.
	Enter, Want func(name string) bool
}

// Scanned is what a scan found.
type Scanned struct {
	Folders, Files []string
	// Complete says that no limit was reached, and Watched that the watch will report any change.
	Complete, Watched bool
}

// Scan looks through a view, whatever its globs include. The watch, if there is one, then reports changes.
func (v View) Scan(ctx context.Context, w *Watch, scan Scan) (Scanned, error) {
	if w == nil {
		w = &Watch{}
	} else {
		w.start(v)
	}
	survey, walk := v.Survey(), v.walker(0, w)
	defer survey.Close()
	var found Scanned
	queue, entries := []location{{path: ".", ignored: walk.inherited(v.dir)}}, 0
	for ; len(queue) > 0 && len(found.Folders) < scan.MaxFolders && entries < maxScannedEntries; queue = queue[1:] {
		if err := ctx.Err(); err != nil {
			return found, err
		}
		if len(survey.folders) > maxSurveyed {
			survey.Close()
		}
		at := queue[0]
		dir, err := survey.folder(at.path)
		if err != nil {
			continue
		}
		if found.Folders = append(found.Folders, at.path); len(found.Folders) > maxWatchedFolders {
			walk.watch = &Watch{}
		}
		at.ignored = at.ignored.with(dir, ".gitignore", at.path)
		for _, entry := range walk.entriesIn(dir) {
			full := path.Join(at.path, entry.Name())
			switch entries++; {
			case entry.IsDir() && scan.Enter(entry.Name()) && walk.shows(at, full, true):
				queue = append(queue, location{path: full, ignored: at.ignored})
			case IsFile(entry.Type()) && scan.Want(entry.Name()) && walk.shows(at, full, false):
				info, err := entry.Info()
				if file := (place{dir, entry.Name(), info}); err == nil && file.isFile() && !v.viewer.veilsFile(full, file) {
					found.Files = append(found.Files, full)
				}
			}
		}
	}
	found.Complete, found.Watched = len(queue) == 0, walk.watch.watching()
	return found, nil
}

func (w *walker) shows(at location, name string, isFolder bool) bool {
	return !dotted(path.Base(name)) && utf8.ValidString(name) &&
		!w.rules.excludes(name) && !w.viewer.veilsName(name) && !at.ignored.hide(name, isFolder)
}

func (w *walker) entriesIn(dir *os.Root) []fs.DirEntry {
	file, err := dir.Open(".")
	if err != nil {
		return nil
	}
	defer file.Close()
	w.watch.folder(file)
	entries, _ := file.ReadDir(maxScannedEntries)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries
}
