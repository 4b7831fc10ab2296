//go:build unix

package promises_test

import (
	"path/filepath"
	"syscall"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestAPipeIsNotOpened(t *testing.T) {
	c := hosttest.NewRogue(t)
	hosttest.Must(t, syscall.Mkfifo(filepath.Join(c.Root, "data", "pipe"), 0o644))
	c.Refuses("misbehave", "read", "data/pipe", fault.Denied)
}
