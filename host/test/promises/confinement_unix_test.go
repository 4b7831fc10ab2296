//go:build unix

package e2e

import (
	"path/filepath"
	"syscall"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestAPipeIsNotOpened(t *testing.T) {
	c := newCell(t)
	hosttest.Must(t, syscall.Mkfifo(filepath.Join(c.root, "data", "pipe"), 0o644))
	c.stops("misbehave", "read", "data/pipe", fault.Denied)
}
