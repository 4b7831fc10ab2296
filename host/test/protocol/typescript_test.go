package protocol_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/authoring/script"
	"github.com/proviso-mcp/proviso/host/internal/server"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const typescript = "testdata/typescript"

// bridge is the official TypeScript client, in one process for all of a test's sessions.
type bridge struct {
	address string
	used    sync.Map // the tools and prompts that have succeeded
	// tamper, if set, rewrites what a server sends.
	tamper *strings.Replacer
}

func startBridge(t *testing.T) *bridge {
	t.Helper()
	hosttest.NeedNodeModules(t, typescript)
	node := exec.Command(hosttest.Need(t, "node"), typescript+"/bridge.mjs")
	node.Stderr = t.Output()
	in, inErr := node.StdinPipe()
	out, outErr := node.StdoutPipe()
	hosttest.Must(t, errors.Join(inErr, outErr, node.Start()))
	t.Cleanup(func() { hosttest.Must(t, errors.Join(in.Close(), node.Wait())) })
	var port string
	_, err := fmt.Fscanln(out, &port)
	hosttest.Must(t, err)
	return &bridge{address: "127.0.0.1:" + port}
}

type tampered struct {
	io.Writer
	with *strings.Replacer
}

func (w tampered) Write(line []byte) (int, error) {
	_, err := cmp.Or(w.with, strings.NewReplacer()).WriteString(w.Writer, string(line))
	return len(line), err
}

// dial reaches a server through the client.
func (b *bridge) dial(t *testing.T, served *server.Server) *mcp.ClientSession {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	hosttest.Must(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		if conn, err := listener.Accept(); err == nil {
			_ = served.Run(t.Context(), server.Stdio{In: conn, Out: tampered{conn, b.tamper}, Limit: 8 << 20})
			conn.Close()
		}
	}()
	conn, err := net.Dial("tcp", b.address)
	hosttest.Must(t, err)
	fmt.Fprintln(conn, listener.Addr().(*net.TCPAddr).Port)
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil)
	client.AddSendingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			result, err := next(ctx, method, request)
			if call, ok := request.GetParams().(*mcp.CallToolParams); ok && err == nil && !result.(*mcp.CallToolResult).IsError {
				b.used.Store("tool "+call.Name, true)
			}
			if get, ok := request.GetParams().(*mcp.GetPromptParams); ok && err == nil {
				b.used.Store("prompt "+get.Name, true)
			}
			return result, err
		}
	})
	session, err := client.Connect(t.Context(), &mcp.IOTransport{Reader: conn, Writer: conn}, nil)
	hosttest.Must(t, err)
	t.Cleanup(func() { session.Close() })
	return session
}

// TestTheTypeScriptClient replays the transcripts of every built-in plugin, and
// then holds that they have called every tool and leave no prompt or listed resource untried.
func TestTheTypeScriptClient(t *testing.T) {
	t.Parallel()
	b := startBridge(t)
	transcripts, _ := filepath.Glob(hosttest.Repo("plugins", "*", "testdata", "*.txtar"))
	more, _ := filepath.Glob(typescript + "/*.txtar")
	t.Run("transcripts", func(t *testing.T) {
		for _, path := range append(transcripts, more...) {
			t.Run(filepath.Base(filepath.Dir(filepath.Dir(path)))+"/"+filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				b.replay(t, path)
			})
		}
	})
	t.Run("everything", b.useEverything)
}

func (b *bridge) replay(t *testing.T, path string) {
	p := hosttest.NewPlayer(t)
	p.Dial = func(served *server.Server) *mcp.ClientSession { return b.dial(t, served) }
	if plugin := filepath.Dir(filepath.Dir(path)); filepath.Base(filepath.Dir(plugin)) == "plugins" {
		p.Config.Plugins = []string{filepath.Base(plugin)}
	}
	_, err := p.Replay(t.Context(), path)
	hosttest.Must(t, err)
}

func (b *bridge) useEverything(t *testing.T) {
	ctx, root := t.Context(), t.TempDir()
	hosttest.Must(t, os.CopyFS(root, os.DirFS(hosttest.Repo("examples", "permits"))))
	c := hosttest.Config(root)
	c.Plugins = []string{"default", "board"}
	session := b.dial(t, server.New(ctx, hosttest.Open(t, c)))
	for tool, err := range session.Tools(ctx, nil) {
		hosttest.Must(t, err)
		if _, called := b.used.Load("tool " + tool.Name); !called || tool.OutputSchema == nil {
			t.Errorf("%s has no output schema, or no transcript calls it successfully", tool.Name)
		}
	}
	for prompt, err := range session.Prompts(ctx, nil) {
		hosttest.Must(t, err)
		if _, got := b.used.Load("prompt " + prompt.Name); !got {
			if _, err := session.GetPrompt(ctx, &mcp.GetPromptParams{Name: prompt.Name}); err != nil {
				t.Errorf("no transcript gets %s, and without arguments: %v", prompt.Name, err)
			}
		}
	}
	_, err := session.ListResourceTemplates(ctx, nil)
	hosttest.Must(t, err)
	for resource, err := range session.Resources(ctx, nil) {
		hosttest.Must(t, err)
		if _, err := session.ReadResource(ctx, &mcp.ReadResourceParams{URI: resource.URI}); err != nil {
			t.Errorf("%s: %v", resource.URI, err)
		}
	}
}

func TestTheTypeScriptClientCatchesAMismatch(t *testing.T) {
	t.Parallel()
	b := startBridge(t)
	served := server.New(t.Context(), hosttest.Open(t, hosttest.Config(t.TempDir())))
	b.tamper = strings.NewReplacer(`"totalMatches":0`, `"totalMatches":"0"`)
	runner := script.Runner{Session: b.dial(t, served), Out: io.Discard}
	err := runner.Run(t.Context(), "script", `call search_docs {"query": "trams"}`)
	if !strings.Contains(fmt.Sprint(err), "does not match the tool's output schema: data/totalMatches must be integer") {
		t.Fatalf("got %v", err)
	}
}
