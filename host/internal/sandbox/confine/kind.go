package confine

import (
	"io/fs"
	"os"
)

// On Windows, Go marks as irregular both what OneDrive and its like fetch on demand, which reads as any file or
// folder does, and a junction, which is a link. Only a link has a target.

// IsFile reports whether a mode is that of a regular file, or of a placeholder for one.
// A junction has the same mode, but cannot be read or written as a file.
func IsFile(mode fs.FileMode) bool { return (mode &^ fs.ModeIrregular).IsRegular() }

// IsLink reports whether what has a mode, at a path, is a symbolic link or a junction.
func IsLink(mode fs.FileMode, path string) bool { return isLink(mode, path, os.Readlink) }

func isLink(mode fs.FileMode, name string, readlink func(string) (string, error)) bool {
	if mode.Type() == fs.ModeIrregular {
		_, err := readlink(name)
		return err == nil
	}
	return mode&fs.ModeSymlink != 0
}

func (p place) isLink() bool { return isLink(p.info.Mode(), p.name, p.dir.Readlink) }

func (p place) isFile() bool { return IsFile(p.info.Mode()) && !p.isLink() }
