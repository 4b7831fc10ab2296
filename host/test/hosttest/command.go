package hosttest

import (
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/proviso-mcp/proviso/host/internal/cli"
	"github.com/proviso-mcp/proviso/registry"
)

// ArchiveVariable tells the test binary, when it runs as proviso, where the built-in plugins are.
const ArchiveVariable = "PROVISO_TEST_ARCHIVE"

var mainCalled bool

// Main runs a package's tests with the test binary on the PATH as proviso. Call it from TestMain.
func Main(m *testing.M) {
	mainCalled = true
	testscript.Main(m, map[string]func(){"proviso": func() {
		os.Exit(cli.Main(func() (*registry.Archive, error) { return openArchive(os.Getenv(ArchiveVariable)) }))
	}})
}

var goCache = sync.OnceValues(func() ([]byte, error) { return exec.Command("go", "env", "GOCACHE").Output() })

// Env returns the variables that a proviso process needs in a test.
func Env(t testing.TB) []string {
	t.Helper()
	if !mainCalled {
		t.Fatal("to run proviso, this package needs: func TestMain(m *testing.M) { hosttest.Main(m) }")
	}
	dir, err := goCache()
	Must(t, err)
	return []string{
		ArchiveVariable + "=" + ArchiveFile(t), "PROVISO_TRUSTED_KEYS=none", "XDG_CACHE_HOME=" + CacheHome(),
		"GOCACHE=" + strings.TrimSpace(string(dir)), // which would otherwise move with the cache folder, and start empty
	}
}

// HomeEnv returns the variables that make dir the user's home.
func HomeEnv(dir string) []string {
	return []string{"HOME=" + dir, "XDG_CONFIG_HOME=" + dir + "/config", "XDG_CACHE_HOME=" + dir + "/cache"}
}

// Script runs testscript files that use proviso, with Env and then any more variables.
// UPDATE=1 rewrites their golden files. Beside the commands in p, they have:
//
//	replace FILE OLD NEW    edits a file, as an author would
//	capture NAME PATTERN    sets a variable to the pattern's first match in stdout
func Script(t *testing.T, p testscript.Params, variables ...string) {
	t.Helper()
	variables = slices.Concat(Env(t), variables)
	setup, commands := p.Setup, p.Cmds
	p.UpdateScripts = updating()
	p.Setup = func(env *testscript.Env) error {
		if env.Vars = append(env.Vars, variables...); setup == nil {
			return nil
		}
		return setup(env)
	}
	p.Cmds = map[string]func(*testscript.TestScript, bool, []string){"replace": replaceCommand, "capture": captureCommand}
	maps.Copy(p.Cmds, commands)
	testscript.Run(t, p)
}

func updating() bool { return os.Getenv("UPDATE") != "" }

func replaceCommand(ts *testscript.TestScript, _ bool, args []string) {
	content := ts.ReadFile(args[0])
	if !strings.Contains(content, args[1]) {
		ts.Fatalf("%s has no %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(content, args[1], args[2], 1)), 0o644))
}

func captureCommand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], regexp.MustCompile(args[1]).FindString(ts.ReadFile("stdout")))
}
