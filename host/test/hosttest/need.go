package hosttest

import (
	"context"
	"github.com/gofrs/flock"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/capability/browser"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser/npm"
)

// Need returns the path of a program. Without it the test is skipped, or fails if CI is set.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Lack(t, program+" is not on the PATH")
	}
	return path
}

// Lack skips a test that cannot run on this machine, or fails it if CI is set.
func Lack(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason + "; .ci/run installs what the tests need")
}

// SkipIfShort skips a slow test under -short: one that needs a browser, a server, npm or a compiler, or that waits.
func SkipIfShort(t testing.TB, reason string) {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped with -short: " + reason)
	}
}

// NeedChromium returns the path of the browser, as Need does for a program. It skips the test under -short.
func NeedChromium(t testing.TB) string {
	t.Helper()
	SkipIfShort(t, "it needs Chromium")
	chromium := browser.Find("")
	if !chromium.Ready {
		Lack(t, "Chromium is not installed")
	}
	return chromium.ExecutablePath
}

// NeedNodeModules is Need for the packages that a folder's package.json pins. It skips the test under -short.
func NeedNodeModules(t testing.TB, dir string) {
	t.Helper()
	SkipIfShort(t, "it needs packages from npm")
	if _, err := os.Stat(filepath.Join(dir, "node_modules")); err != nil {
		Lack(t, "npm ci has not been run in "+dir)
	}
}

// NeedSetup installs the npm packages that a mounted plugin asks for, as `proviso setup` does.
func NeedSetup(t testing.TB, host *Host, plugin string) {
	t.Helper()
	Must(t, os.MkdirAll(CacheHome(), 0o700))
	lock := flock.New(filepath.Join(CacheHome(), "npm.lock"))
	Must(t, lock.Lock())
	defer lock.Close()
	if err := npm.In(host.Config.Cache, host.Plugin(plugin).Setup.NPM).Install(context.WithoutCancel(t.Context())); err != nil {
		Lack(t, err.Error())
	}
}
