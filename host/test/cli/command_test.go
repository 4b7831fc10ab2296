package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/proviso-mcp/proviso/host/internal/cli"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
	"github.com/proviso-mcp/proviso/registry"
)

// archiveVariable tells the test binary, when it runs as proviso, where the plugins built from source are.
const archiveVariable = "PROVISO_TEST_ARCHIVE"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"proviso": func() {
		os.Exit(cli.Main(func() (*registry.Archive, error) {
			data, err := os.ReadFile(os.Getenv(archiveVariable))
			if err != nil {
				return nil, err
			}
			return registry.Open(data)
		}))
	}})
}

// environment is what a proviso process needs in a test.
func environment(t *testing.T) []string {
	t.Helper()
	archive, err := hosttest.Archive()
	hosttest.Must(t, err)
	dir := t.TempDir()
	hosttest.Write(t, dir, "archive.zip", string(archive))
	// Go's build cache would otherwise move with the cache folder, and start empty.
	goCache, err := exec.CommandContext(t.Context(), "go", "env", "GOCACHE").Output()
	hosttest.Must(t, err)
	return []string{
		archiveVariable + "=" + filepath.Join(dir, "archive.zip"), "PROVISO_TRUSTED_KEYS=none", "XDG_CACHE_HOME=" + hosttest.CacheHome(),
		"GOCACHE=" + strings.TrimSpace(string(goCache)),
	}
}

// TestCommands runs proviso as a user types it. Set UPDATE=1 to rewrite the golden files in the scripts.
func TestCommands(t *testing.T) {
	t.Parallel()
	variables := append(environment(t), "PROBE="+hosttest.Plugin(t, "testdata/probe"))
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, variables...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// replace FILE OLD NEW edits a file, as an author would.
			"replace": func(ts *testscript.TestScript, _ bool, args []string) {
				content := ts.ReadFile(args[0])
				if !strings.Contains(content, args[1]) {
					ts.Fatalf("%s has no %q", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(content, args[1], args[2], 1)), 0o644))
			},
			// capture NAME PATTERN sets a variable to the pattern's first match in stdout.
			"capture": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Setenv(args[0], regexp.MustCompile(args[1]).FindString(ts.ReadFile("stdout")))
			},
		},
	})
}
