package script

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/host/internal/server"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
	"github.com/proviso-mcp/proviso/registry"
)

const maxTranscriptBytes = 16 << 20

// Transcripts lists those of the plugin in dir.
func Transcripts(dir string) []string { return visible(dir, "testdata/*.txtar") }

// visible globs under dir, whatever characters its name has, and leaves out an editor's dot-files.
func visible(dir, glob string) (paths []string) {
	names, _ := fs.Glob(os.DirFS(dir), glob) // the patterns are valid
	for _, name := range names {
		if !strings.HasPrefix(filepath.Base(name), ".") {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// Player replays transcripts, each through a real host of its own.
//
// A transcript is a txtar archive. Its comment is a script, and its files are
// the served root. A folder .plugins/NAME among them is mounted too.
type Player struct {
	Archive *registry.Archive
	// Config is the host's, except that the root and the state are scratch, and the default built-ins are always mounted.
	Config config.Config
	Log    *log.Logger
	Out    io.Writer
	// Update rewrites each expected value that differs, where it would otherwise fail.
	Update bool
	// Observe, if set, gives what every request passes through on its way to a host.
	Observe func(*workspace.Workspace) mcp.Middleware
	// Dial, if set, connects the client that shows no forms.
	Dial func(*server.Server) *mcp.ClientSession
}

// Replay runs the transcript in a file, and returns the lines that it updated.
func (p Player) Replay(ctx context.Context, file string) (updated []int, err error) {
	saved, err := readTranscript(file)
	if err != nil {
		return nil, err
	}
	source, err := text.Decode(saved)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if first, _, _ := strings.Cut(source, "\n"); strings.Contains(first, "\r") {
		source = text.WithLF(source) // otherwise a CR is a part of some file under test
	}
	transcript := txtar.Parse([]byte(source))
	root, err := os.MkdirTemp("", "proviso-test-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(root)
	for _, f := range transcript.Files {
		if err := writeUnder(root, f.Name, f.Data); err != nil {
			line := strings.Count(source[:max(0, strings.Index(source, f.Name+" --"))], "\n") + 1
			return nil, fmt.Errorf("%s:%d: %q cannot be a file under the root: %w", file, line, f.Name, err)
		}
	}
	r := Runner{Root: root, Out: p.Out, update: p.Update, stage: p.stage(root)}
	defer r.stage.close()
	if r.Session, err = r.stage.open(ctx); err != nil {
		return nil, fmt.Errorf("%s:1: %w", file, err)
	}
	switch err = r.Run(ctx, file, string(transcript.Comment)); {
	case err != nil:
	case r.requested == 0:
		err = fmt.Errorf("%s:1: it makes no request, so it tests nothing", file)
	case len(r.stage.person.answers) > 0:
		err = fmt.Errorf("%s:%d: an answer is left over; it goes above the call that asks", file, r.requested)
	}
	updated, problem := rewrite(file, saved, r.edits)
	return updated, errors.Join(err, problem)
}

func (p Player) stage(root string) *stage {
	c := p.Config
	c.Root, c.State, c.Plugins = root, filepath.Join(root, config.StateFolder), append([]string{"default"}, c.Plugins...)
	c.PluginPaths = slices.Concat(c.PluginPaths, visible(root, ".plugins/*"))
	return &stage{archive: p.Archive, config: c, log: p.Log, observe: p.Observe, dial: p.Dial}
}

func readTranscript(file string) ([]byte, error) {
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	if !confine.IsFile(info.Mode()) || info.Size() > maxTranscriptBytes {
		return nil, fmt.Errorf("%s: a transcript is a regular file of at most %d MiB", file, maxTranscriptBytes>>20)
	}
	return os.ReadFile(file)
}
