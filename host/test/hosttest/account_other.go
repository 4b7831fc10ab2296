//go:build !unix

package hosttest

import (
	"syscall"
	"testing"
)

func unprivileged(t testing.TB, _ string) *syscall.SysProcAttr {
	t.Skip("the tests start PostgreSQL only on Unix")
	return nil
}
