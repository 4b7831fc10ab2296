package confine

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

const largestIgnoreFile = 256 << 10

// ignores holds the patterns of the .gitignore files above a path, outermost first.
type ignores []ignore

type ignore struct {
	folder   string // of its file, with a final slash; empty for the root
	lead     string // if the file is above the root, the root's path; then both count from the work tree's top
	glob     []string
	anchored bool // otherwise it is matched against the last name alone
	keeps    bool
	folders  bool
}

// with adds the patterns of a file in dir, which hold for the path at. Like git, it follows no link to one.
func (outer ignores) with(dir *os.Root, name, at string) ignores {
	info, err := dir.Lstat(name)
	if err != nil {
		return outer
	}
	file, _, err := place{dir, name, info}.openFile()
	if err != nil {
		return outer
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, largestIgnoreFile))
	all := slices.Clip(outer)
	for line := range strings.Lines(text.WithLF(text.Decode(data))) {
		if line = strings.TrimRight(line, " \n"); line != "" && line[0] != '#' {
			all = append(all, parseIgnore(strings.TrimPrefix(at+"/", "./"), line))
		}
	}
	return all
}

func parseIgnore(folder, line string) ignore {
	rule := ignore{folder: folder}
	line, rule.keeps = strings.CutPrefix(line, "!")
	line, rule.folders = strings.CutSuffix(line, "/")
	if strings.HasSuffix(line, "/**") {
		line += "/*" // what is inside, and not the folder itself
	}
	rule.glob = strings.Split(strings.ReplaceAll(strings.TrimPrefix(line, "/"), "[!", "[^"), "/")
	rule.anchored = strings.Contains(line, "/")
	return rule
}

// hide reports whether the last pattern that matches a path ignores it.
func (outer ignores) hide(name string, isFolder bool) bool {
	for _, rule := range slices.Backward(outer) {
		within := strings.TrimPrefix(rule.lead+name, rule.folder)
		if !rule.anchored {
			within = name[strings.LastIndex(name, "/")+1:]
		}
		if (isFolder || !rule.folders) && matches(rule.glob, within, true) {
			return !rule.keeps
		}
	}
	return false
}
