package dist

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/authoring/script"
)

const proofTime = 3 * time.Minute

//go:embed proof.txt
var proof string

// Prove unpacks an artifact for this machine, starts it as its client would, and calls a tool over stdio.
// The folders have spaces in their names, as a client's often do.
func (r Release) Prove(ctx context.Context, artifact Artifact) error {
	ctx, cancel := context.WithTimeout(ctx, proofTime)
	defer cancel()
	scratch, err := os.MkdirTemp("", "proviso-proof-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	installed, root, home := filepath.Join(scratch, "installed here"), filepath.Join(scratch, "my project"), filepath.Join(scratch, "home")
	if err := errors.Join(unpack(artifact.Path, installed), os.Mkdir(root, 0o755), os.Mkdir(home, 0o755)); err != nil {
		return err
	}
	line, err := artifact.launch(filepath.Join(installed, artifact.folder), root)
	if err != nil {
		return err
	}
	var stderr strings.Builder
	server := exec.CommandContext(ctx, line.Command, line.Args...)
	server.Dir, server.Env, server.Stderr = home, bareEnvironment(home, r.Cache), &stderr
	if err := r.converse(ctx, server, root); err != nil {
		return fmt.Errorf("%w\n%s", err, strings.TrimSpace(stderr.String()))
	}
	return nil
}

func (r Release) converse(ctx context.Context, server *exec.Cmd, root string) (err error) {
	want := r.Source.Stamp.Version
	client := mcp.NewClient(&mcp.Implementation{Name: "proviso-dist", Version: want}, nil)
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	if got := session.InitializeResult().ServerInfo; got == nil || got.Version != want {
		return fmt.Errorf("the server says that it is %+v, not version %s", got, want)
	}
	runner := script.Runner{Session: session, Root: root, Out: io.Discard}
	return runner.Run(ctx, "proof.txt", proof)
}

// bareEnvironment is that of a machine with nothing installed: no program is on its PATH. cache may be empty.
func bareEnvironment(home, cache string) []string {
	cache = cmp.Or(cache, filepath.Join(home, ".cache"))
	return []string{
		"PATH=" + home, "HOME=" + home, "TMPDIR=" + home, "XDG_CACHE_HOME=" + cache,
		"USERPROFILE=" + home, "AppData=" + home, "TMP=" + home, "LocalAppData=" + cache,
	}
}
