package stress_test

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// stress is the form in which a TestStress runs: short with a fixed seed or, with STRESS=1,
// long with a new one. STRESS_SEED sets the seed of either.
type stress struct {
	long bool
	seed uint64
}

var seedOfThisRun = 1 + rand.Uint64N(1e9)

func newStress(t *testing.T) stress {
	t.Helper()
	s := stress{long: os.Getenv("STRESS") != "", seed: 1}
	if given := os.Getenv("STRESS_SEED"); given != "" {
		var err error
		s.seed, err = strconv.ParseUint(given, 10, 64)
		hosttest.Must(t, err)
	} else if s.long {
		s.seed = seedOfThisRun
	}
	t.Logf("STRESS_SEED=%d", s.seed)
	return s
}

func (s stress) size(short, long int) int {
	if s.long {
		return long
	}
	return short
}

func (s stress) random(stream int) *rand.Rand { return rand.New(rand.NewPCG(s.seed, uint64(stream))) }

// launcher starts one server after another on the same workspace.
type launcher struct {
	t         *testing.T
	arguments []string
	env       []string
	adjust    func(*exec.Cmd)
}

func newLauncher(t *testing.T, root string, flags ...string) *launcher {
	t.Helper()
	return &launcher{t, append([]string{"serve", "--root", root}, flags...), append(os.Environ(), hosttest.Env(t)...), func(*exec.Cmd) {}}
}

func (l *launcher) start() hosttest.Server {
	l.t.Helper()
	command := exec.CommandContext(l.t.Context(), "proviso", l.arguments...)
	var log strings.Builder
	command.Env, command.Stderr = l.env, &log
	l.adjust(command)
	in, err := command.StdinPipe()
	hosttest.Must(l.t, err)
	out, err := command.StdoutPipe()
	hosttest.Must(l.t, err)
	hosttest.Must(l.t, command.Start())
	p := hosttest.Server{Cmd: command, T: l.t, In: in, Out: bufio.NewReader(out)}
	if deadline, ok := l.t.Deadline(); ok { // a server that hangs then fails its own test, with its log
		hung := time.AfterFunc(time.Until(deadline)-10*time.Second, func() { _ = command.Process.Kill() })
		l.t.Cleanup(func() { hung.Stop() })
	}
	l.t.Cleanup(func() {
		if p.Kill(); l.t.Failed() && log.Len() > 0 {
			l.t.Logf("a server logged:\n%.2000s", log.String())
		}
	})
	p.Exchange(hosttest.Request(0, "initialize",
		`"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}`), `"result"`)
	p.Send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return p
}

// eachFile visits the regular files under a folder, if it exists.
func eachFile(t *testing.T, dir string, visit func(path string, data []byte)) {
	t.Helper()
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			data, err := os.ReadFile(path)
			hosttest.Must(t, err)
			visit(path, data)
		}
		return nil
	})
}

// storeBytes is a digest of each file that holds records. SQLite's shared memory holds none.
func storeBytes(t *testing.T, dir string) (digests string) {
	t.Helper()
	eachFile(t, dir, func(path string, data []byte) {
		if len(data) > 0 && !strings.HasSuffix(path, "-shm") {
			digests += fmt.Sprintf("%s %.8x\n", filepath.Base(path), sha256.Sum256(data))
		}
	})
	return digests
}
