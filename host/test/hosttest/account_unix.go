//go:build unix

package hosttest

import (
	"os"
	"syscall"
	"testing"
)

// unprivileged returns the account to run a server as, and gives it the folder: PostgreSQL refuses root.
func unprivileged(t testing.TB, dir string) *syscall.SysProcAttr {
	t.Helper()
	if os.Geteuid() != 0 {
		return nil
	}
	const nobody = 65534
	Must(t, os.Chown(dir, nobody, nobody))
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
}
