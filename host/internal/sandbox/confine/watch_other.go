//go:build !linux

package confine

import (
	"io/fs"
	"os"
)

// Watch tells whether a walk would find what the last one found. On this system it never knows.
type Watch struct{}

// Quiet reports whether nothing has changed since the last walk began.
func (*Watch) Quiet() bool { return false }

func (*Watch) begin()           {}
func (*Watch) folder(*os.File)  {}
func (*Watch) file(fs.FileInfo) {}
func (*Watch) close()           {}
