package e2e

import (
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/authoring/gogen"
	"github.com/proviso-mcp/proviso/host/internal/authoring/script"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
	"github.com/proviso-mcp/proviso/registry"
)

// player replays transcripts as `proviso plugin test` does, with these folders mounted too.
func player(t *testing.T, plugins ...string) script.Player {
	t.Helper()
	c := hosttest.Config("")
	c.PluginPaths = plugins
	return script.Player{Archive: hosttest.Builtins(t), Config: c, Log: log.New(t.Output(), "host: ", 0), Out: io.Discard}
}

// TestTranscripts runs each testdata/*.txtar of a built-in or example plugin. Set UPDATE=1 to rewrite what they expect.
func TestTranscripts(t *testing.T) {
	manifests, _ := filepath.Glob(hosttest.Repo("*", "*", registry.ManifestFile))
	if len(manifests) == 0 {
		t.Fatal("no plugins found")
	}
	for _, manifest := range manifests {
		dir := filepath.Dir(manifest)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			var mounted []string
			if filepath.Base(filepath.Dir(dir)) == "examples" {
				mounted = append(mounted, builtExample(t, dir))
			}
			for _, file := range script.Transcripts(dir) {
				t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
					t.Parallel()
					p := player(t, mounted...)
					if mounted == nil {
						p.Config.Plugins = []string{filepath.Base(dir)}
					}
					p.Update, p.Observe = os.Getenv("UPDATE") != "", annotationsHold(t)
					_, err := p.Replay(t.Context(), file)
					hosttest.Must(t, err)
				})
			}
		})
	}
}

// builtExample builds an example from source, and checks its module against its manifest.
func builtExample(t *testing.T, dir string) string {
	t.Helper()
	if len(gogen.Sources(dir)) > 0 {
		dir = hosttest.Plugin(t, dir)
	} else if _, err := os.Stat(filepath.Join(dir, "package.json")); err == nil {
		dir = builtWithNPM(t, dir)
	}
	c := hosttest.Config(t.TempDir())
	c.Plugins, c.PluginPaths = []string{"none"}, []string{dir}
	host := hosttest.Open(t, c)
	hosttest.Must(t, host.Examine(t.Context(), host.Plugins[0].Name).Err)
	return dir
}

func builtWithNPM(t *testing.T, source string) string {
	t.Helper()
	npm, dir := hosttest.Need(t, "npm"), t.TempDir()
	entries, err := os.ReadDir(source)
	hosttest.Must(t, err)
	for _, entry := range entries {
		if !entry.IsDir() && entry.Name() != registry.ModuleFile {
			content, err := os.ReadFile(filepath.Join(source, entry.Name()))
			hosttest.Must(t, err)
			hosttest.Write(t, dir, entry.Name(), string(content))
		}
	}
	run := func(args ...string) ([]byte, error) {
		command := exec.CommandContext(t.Context(), npm, args...)
		command.Dir = dir
		return command.CombinedOutput()
	}
	if output, err := run("ci", "--ignore-scripts", "--no-audit", "--prefer-offline", "--fetch-retries=0"); err != nil {
		hosttest.Lack(t, "npm cannot install the example's compiler: "+string(output))
	}
	if output, err := run("run", "build"); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return dir
}

// Most built-ins type their handlers by hand, so no compiler holds them to their manifests.
func TestBuiltinsHandleWhatTheyDeclare(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	c.Plugins = []string{"all"}
	host := hosttest.Open(t, c)
	for _, p := range host.Plugins {
		if err := host.Examine(t.Context(), p.Name).Err; err != nil {
			t.Errorf("%s: %v", p.Name, err)
		}
	}
}
