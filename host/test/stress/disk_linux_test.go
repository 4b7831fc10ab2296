package stress_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// counterServer is a server with the rogue plugin, whose every write adds one to a record and puts a file in place.
type counterServer struct {
	hosttest.Server
	*launcher
	t     *testing.T
	root  string
	count int
}

func newCounterServer(t *testing.T, root, plugin string) *counterServer {
	hosttest.Write(t, root, "data/open.txt", "open")
	return &counterServer{t: t, root: root, launcher: newLauncher(t, root, "--plugins", "none", "--plugin", plugin)}
}

// write returns the refusal, if there is one, having checked that it tells the truth and that other tools answer.
func (c *counterServer) write() (refusal string) {
	c.t.Helper()
	result, refusal := c.CallTool("misbehave", string(hosttest.RogueArgs("count", "")))
	if result != nil || strings.Contains(refusal, "The call was committed") {
		c.count++
	}
	if result != nil && result.GetString("text") != fmt.Sprint(c.count) {
		c.t.Fatalf("after %d writes, the counter is at %s", c.count, result)
	}
	if strings.Contains(refusal, c.root) {
		c.t.Errorf("the refusal shows a path: %s", refusal)
	}
	hosttest.Contains(c.t, c.MustCallTool("misbehave_storeless",
		string(hosttest.RogueArgs("read", "data/open.txt"))).String(), "open")
	return refusal
}

func (c *counterServer) refused(want ...string) {
	c.t.Helper()
	refusal := c.write()
	c.t.Log(refusal)
	hosttest.Contains(c.t, refusal, want...)
}

func (c *counterServer) works() {
	c.t.Helper()
	if refusal := c.write(); refusal != "" {
		c.t.Fatal(refusal)
	}
	for name, want := range map[string]string{"out/count.txt": "written", config.StateFolder + "/.gitignore": "*\n"} {
		if got, err := os.ReadFile(filepath.Join(c.root, name)); string(got) != want {
			c.t.Errorf("%s holds %q: %v", name, got, err)
		}
	}
}

func (c *counterServer) restart() {
	if c.Cmd != nil {
		c.Kill()
	}
	c.Server = c.start()
}

func TestStressAFullDisk(t *testing.T) {
	hosttest.SkipIfShort(t, "it is a stress test")
	t.Parallel()
	s, root := newStress(t), t.TempDir()
	if err := unix.Mount("tmpfs", root, "tmpfs", 0, "size=8m"); err != nil {
		hosttest.Lack(t, "only root can mount a small disk: "+err.Error())
	}
	t.Cleanup(func() { hosttest.Must(t, unix.Unmount(root, unix.MNT_DETACH)) })
	c, filler := newCounterServer(t, root, hosttest.TestPlugin(t, "rogue")), filepath.Join(root, "filler")
	leave := func(pages int) {
		if err := os.WriteFile(filler, make([]byte, 8<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("filling the disk: %v", err)
		}
		info, err := os.Stat(filler)
		hosttest.Must(t, err)
		hosttest.Must(t, os.Truncate(filler, info.Size()-int64(pages*os.Getpagesize())))
	}
	c.restart()

	// The first write makes the store, and runs out of room at each step of that in turn.
	for pages := 0; c.count == 0; pages += s.size(7, 1) {
		leave(pages)
		if refusal := c.write(); refusal != "" {
			hosttest.Contains(t, refusal, "STORE_ERROR", "is full", "Free some space")
		}
	}
	random, said, state := s.random(0), map[string]int{}, filepath.Join(root, config.StateFolder)
	for round := range s.size(6, 200) {
		hosttest.Must(t, os.Remove(filler))
		c.works()
		leave(random.IntN(24))
		refusal := ""
		for writes := 0; refusal == "" && writes < 50; writes++ {
			refusal = c.write()
		}
		if refusal == "" { // SQLite is reusing its log, which needs no room until it has been emptied
			c.Kill()
			hosttest.Must(t, errors.Join(os.Truncate(filler, 0), verifyStore(t, state)))
			c.Server = c.start()
			continue
		}
		if said[refusal]++; !strings.Contains(refusal, "is full") && !strings.Contains(refusal, "no space left") {
			t.Errorf("the refusal does not name the cause: %s", refusal)
		}
		if round%20 == 3 {
			c.restart()
			c.write()
		}
	}
	if len(said) == 0 {
		t.Error("no write met the full disk")
	}
	for refusal, times := range said {
		t.Logf("%d times: %s", times, refusal)
	}
	hosttest.Must(t, os.Remove(filler))
	c.works()
	hosttest.Must(t, verifyStore(t, state))
}

func TestStressAQuota(t *testing.T) {
	t.Parallel()
	c := newCounterServer(t, t.TempDir(), hosttest.TestPlugin(t, "rogue"))
	limit := func(bytes uint64) {
		hosttest.Must(t, unix.Prlimit(c.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	c.restart()
	c.works()
	limit(4096)
	c.refused("STORE_ERROR", "over a quota", "Nothing was written", "Free some space")
	c.MustCallTool("misbehave_reading", string(hosttest.RogueArgs("query", "notes")))
	limit(unix.RLIM_INFINITY)
	c.works()
	hosttest.Must(t, verifyStore(t, filepath.Join(c.root, config.StateFolder)))
}

func TestStressAReadOnlyFolder(t *testing.T) {
	hosttest.SkipIfShort(t, "it is a stress test")
	t.Parallel()
	home := t.TempDir()
	root, plugin := filepath.Join(home, "root"), filepath.Join(home, "rogue")
	state, out := filepath.Join(root, config.StateFolder), filepath.Join(root, "out")
	hosttest.Must(t, os.CopyFS(plugin, os.DirFS(hosttest.TestPlugin(t, "rogue"))))
	c := newCounterServer(t, root, plugin)
	if os.Geteuid() == 0 {
		c.asNobody(home)
	}
	permit := func(dir string, mode fs.FileMode) {
		hosttest.Must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			return errors.Join(err, os.Chmod(path, mode))
		}))
	}
	t.Cleanup(func() { permit(root, 0o700) })
	cannotWrite := []string{"STORE_ERROR", "state folder cannot be written", "Nothing was written", "--state DIR"}

	hosttest.Must(t, os.Chmod(root, 0o500))
	c.restart()
	c.refused(`"out/count.txt"`, "permission denied")
	hosttest.Must(t, os.Chmod(root, 0o700))
	hosttest.Must(t, os.Rename(filepath.Join(root, "data"), out)) // a folder of the server's user
	hosttest.Write(t, root, "data/open.txt", "open")
	hosttest.Must(t, os.Chmod(root, 0o500))
	c.refused(cannotWrite...)
	hosttest.Must(t, os.Chmod(root, 0o700))
	c.works()

	permit(out, 0o500)
	c.refused(`"out/count.txt"`, "permission denied")
	permit(out, 0o700)
	c.works()

	// A crash leaves the store's log, and the end of input does not.
	for _, stop := range []func(){func() { c.Kill() }, func() { c.In.Close(); _ = c.Wait() }} {
		stop()
		permit(state, 0o500)
		before := storeBytes(t, state)
		c.restart()
		c.refused(cannotWrite...)
		if after := storeBytes(t, state); after != before {
			t.Errorf("the store changed from\n%sto\n%s", before, after)
		}
		permit(state, 0o700)
		c.works()
	}
}

// asNobody runs the servers as a user whom modes bind, as they do not bind root. It gives that user home and all that a server needs.
func (l *launcher) asNobody(home string) {
	const nobody = 65534
	self, err := os.Executable()
	hosttest.Must(l.t, err)
	hosttest.Write(l.t, home, "archive.zip", hosttest.Read(l.t, hosttest.ArchiveFile(l.t)))
	hosttest.Must(l.t, os.Chmod(filepath.Dir(home), 0o711))
	hosttest.Must(l.t, filepath.WalkDir(home, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Chown(path, nobody, nobody))
	}))
	program := filepath.Join(home, "proviso")
	hosttest.Must(l.t, exec.CommandContext(l.t.Context(), "install", "-m", "755", self, program).Run())
	l.env = append(append(l.env, hosttest.HomeEnv(home)...), hosttest.ArchiveVariable+"="+filepath.Join(home, "archive.zip"))
	l.adjust = func(command *exec.Cmd) {
		command.Path, command.Args[0], command.Dir = program, program, home
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
}
