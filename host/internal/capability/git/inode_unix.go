//go:build unix

package git

import (
	"io/fs"
	"syscall"
)

// inodeOf returns as much of a file's inode number as git's index keeps.
func inodeOf(info fs.FileInfo) uint32 { return uint32(info.Sys().(*syscall.Stat_t).Ino) }
