//go:build !unix

package git

import "io/fs"

// inodeOf returns 0, which is what git's index keeps on Windows.
func inodeOf(fs.FileInfo) uint32 { return 0 }
