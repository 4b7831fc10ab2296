//go:build clients

package clients_test

import (
	"context"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const dummyKey = "sk-fictional-0123456789"

var proviso = hosttest.Repo("bin", "proviso")

// TestMain runs nothing that could reach another machine.
func TestMain(m *testing.M) {
	interfaces, err := net.Interfaces()
	if err != nil || len(interfaces) != 1 || interfaces[0].Flags&net.FlagLoopback == 0 {
		log.Fatalf("run `task clients`, which makes a network with only loopback; this one has %v (%v)", interfaces, err)
	}
	if output, err := exec.Command("ip", "link", "set", "lo", "up").CombinedOutput(); err != nil {
		log.Fatalf("bringing up loopback: %v\n%s", err, output)
	}
	m.Run()
}

// user is a scratch home and a project folder. Its programs inherit no variable.
type user struct {
	t          *testing.T
	home, root string
	env        []string
}

func newUser(t *testing.T) *user {
	u := &user{t: t, home: t.TempDir(), root: t.TempDir()}
	node := filepath.Dir(hosttest.Need(t, "node"))
	u.env = []string{"HOME=" + u.home, "TMPDIR=" + t.TempDir(), "PATH=" + node + ":/usr/bin:/bin", "DO_NOT_TRACK=1"}
	// Only the compiled plugins are shared, with the other tests.
	compiled := filepath.Join(hosttest.CacheHome(), "proviso")
	hosttest.Must(t, os.MkdirAll(compiled, 0o700))
	hosttest.Must(t, os.Mkdir(filepath.Join(u.home, ".cache"), 0o700))
	hosttest.Must(t, os.Symlink(compiled, filepath.Join(u.home, ".cache", "proviso")))
	return u
}

func (u *user) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.WaitDelay = u.root, u.env, 5*time.Second
	// A client's launcher starts the real program, which must end with it.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	return command
}

// try returns all that a program printed.
func (u *user) try(program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(u.t.Context(), 5*time.Minute)
	defer cancel()
	output, err := u.command(ctx, program, args...).CombinedOutput()
	return string(output), err
}

// run is try for a program that must succeed.
func (u *user) run(program string, args ...string) string {
	u.t.Helper()
	output, err := u.try(program, args...)
	if err != nil {
		u.t.Fatalf("%s: %v\n%s", filepath.Base(program), err, output)
	}
	return output
}

// request returns the server's result for a method that takes no arguments.
func (u *user) request(method string, flags ...string) *jsontree.Value {
	server := u.command(u.t.Context(), proviso, append([]string{"serve"}, flags...)...)
	const meta = `"_meta": {"io.modelcontextprotocol/protocolVersion": "2026-07-28", ` +
		`"io.modelcontextprotocol/clientCapabilities": {}}`
	server.Stdin = strings.NewReader(hosttest.Request(1, method, meta) + "\n")
	output, err := server.Output()
	hosttest.Must(u.t, err)
	result := hosttest.ParseJSON(u.t, string(output)).Get("result")
	if result == nil {
		u.t.Fatalf("%s gave %s", method, output)
	}
	return result
}

func testdata(name string) string { return hosttest.Repo("host/test/clients/testdata", name) }
