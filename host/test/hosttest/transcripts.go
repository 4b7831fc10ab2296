package hosttest

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/authoring/script"
)

// NewPlayer replays transcripts as `proviso plugin test` does, with these folders mounted too.
func NewPlayer(t *testing.T, plugins ...string) script.Player {
	t.Helper()
	c := Config("")
	c.PluginPaths = plugins
	return script.Player{Archive: Builtins(t), Config: c, Log: log.New(t.Output(), "host: ", 0), Out: io.Discard}
}

// Transcripts replays testdata/*.txtar of the built-in plugin whose folder the test runs in, each as a subtest.
// It also holds each tool to its annotations. UPDATE=1 rewrites what the transcripts expect.
func Transcripts(t *testing.T) {
	t.Parallel()
	dir, err := os.Getwd()
	Must(t, err)
	if len(script.Transcripts(dir)) == 0 {
		t.Fatalf("%s has no transcripts", dir)
	}
	replay(t, dir, func(c *Options) { c.Plugins = []string{filepath.Base(dir)} })
}

// ExampleTranscripts is Transcripts for the plugin whose source is in dir, mounted from the folder built.
// It first checks the plugin's module against its manifest.
func ExampleTranscripts(t *testing.T, dir, built string) {
	c := Config(t.TempDir())
	c.Plugins, c.PluginPaths = []string{"none"}, []string{built}
	host := Open(t, c)
	Must(t, host.Examine(t.Context(), host.Plugins[0].Name).Err)
	replay(t, dir, func(c *Options) { c.PluginPaths = []string{built} })
}

func replay(t *testing.T, dir string, mount func(*Options)) {
	for _, file := range script.Transcripts(dir) {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			t.Parallel()
			p := NewPlayer(t)
			mount(&p.Config)
			p.Update, p.Observe = updating(), checkAnnotations(t)
			_, err := p.Replay(t.Context(), file)
			Must(t, err)
		})
	}
}
