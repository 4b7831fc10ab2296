package confine

import (
	"bytes"
	"io"
	"os"
	"path"
	"slices"

	"github.com/git-pkgs/gitignore"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// Matching costs the length of the patterns times that of the path, and the files may be a stranger's.
// Patterns past these limits hide nothing.
const (
	maxIgnoreBytes     = 256 << 10 // in all the files above one path
	maxIgnoreLineBytes = 512
)

// ignores holds the patterns of the .gitignore files above a path. The zero value hides nothing.
type ignores struct {
	files   []ignoreFile // outermost first
	size    int
	matcher *gitignore.Matcher
	// lead is the root's path in its work tree, with a final slash, if files above the root count.
	lead string
}

type ignoreFile struct {
	folder   string // empty for the top
	patterns []byte
}

// with adds the patterns of a file in dir, which hold for the path at. Like git, it follows no link to one.
func (ig ignores) with(dir *os.Root, name, at string) ignores {
	info, err := dir.Lstat(name)
	if err != nil {
		return ig
	}
	file, _, err := place{dir, name, info}.openFile()
	if err != nil {
		return ig
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, maxIgnoreBytes)) // what was read still counts
	var added ignoreFile
	if folder := path.Join(ig.lead, at); folder != "." {
		added.folder = folder
	}
	for line := range bytes.Lines(text.StripMark(data)) {
		// At each [: that no :] follows, the library would scan the rest of the line for every character of a name.
		unclosed := bytes.LastIndex(line, []byte("[:")) > bytes.LastIndex(line, []byte(":]"))
		if line[0] != '#' && !unclosed && len(line) <= min(maxIgnoreLineBytes, maxIgnoreBytes-ig.size) {
			added.patterns, ig.size = append(added.patterns, line...), ig.size+len(line)
		}
	}
	// Sibling folders share the outer matcher, so this one gets its own. Given no root, it reads no file and runs no git.
	ig.files, ig.matcher = append(slices.Clip(ig.files), added), gitignore.New("")
	for _, f := range ig.files {
		ig.matcher.AddPatterns(f.patterns, f.folder)
	}
	return ig
}

// hide reports whether a path under the root is ignored.
func (ig ignores) hide(name string, isFolder bool) bool {
	return ig.matcher != nil && ig.matcher.MatchPath(ig.lead+name, isFolder)
}
