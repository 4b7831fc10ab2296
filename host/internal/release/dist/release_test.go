package dist

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const builtinArchive = "registry/builtin.zip"

// TestInstalling is sequential, and so are its parts: a process that forks
// while another goroutine writes an executable keeps it from being started.
func TestInstalling(t *testing.T) {
	hosttest.SkipIfShort(t, "it builds a release")
	if _, err := os.Stat(hosttest.Repo(".git")); err != nil {
		hosttest.Lack(t, "this is not a git checkout")
	}
	builtins := hosttest.ArchiveFile(t)
	t.Run("from a release", func(t *testing.T) { tryInstalled(t, installRelease(t, builtins)) })
	t.Run("with go install", func(t *testing.T) { tryInstalled(t, installWithGo(t, builtins)) })
}

// installed is a program, and what it should say about its source.
type installed struct{ program, stamp string }

// installRelease makes a release for this machine, and follows docs/install.md.
// It does not use Portable, for which every dependency would be compiled again.
func installRelease(t *testing.T, builtins string) installed {
	sha256sum, tar := hosttest.Need(t, "sha256sum"), hosttest.Need(t, "tar")
	source, err := Describe(t.Context(), hosttest.Repo())
	hosttest.Must(t, err)
	r := Release{Source: source, Out: t.TempDir(), Cache: hosttest.CacheHome()}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {builtinArchive: builtins}})
	hosttest.Must(t, err)
	hosttest.Write(t, r.Out, "overlay.json", string(overlay))
	r.Compiler.Flags = []string{"-overlay", filepath.Join(r.Out, "overlay.json")}
	hosttest.Write(t, r.Out, "proviso_0.0.1_linux_amd64.tar.gz", "an earlier release")

	var report strings.Builder
	hosttest.Must(t, r.Make(t.Context(), []Target{Native}, &report))
	checked, err := run(t.Context(), r.Out, []string{"LC_ALL=C"}, sha256sum, "-c", ChecksumsFile)
	hosttest.Must(t, err)
	name := fmt.Sprintf("proviso_%s_%s_%s", source.Stamp.Version, Native.OS, Native.Arch)
	for _, artifact := range []string{name + ".tar.gz", name + ".mcpb", name + "_claude-code.zip"} {
		contains(t, report.String(), "proved      "+filepath.Join(r.Out, artifact))
		contains(t, checked, artifact+": OK")
	}
	if got := listing(t, r.Out); strings.Contains(got, "0.0.1") || !strings.Contains(got, "overlay.json") {
		t.Errorf("the earlier release, and nothing else, should be gone from: %s", got)
	}

	dir := t.TempDir()
	_, err = run(t.Context(), dir, nil, tar, "-xzf", filepath.Join(r.Out, name+".tar.gz"))
	hosttest.Must(t, err)
	contains(t, string(read(t, dir, name, "THIRD-PARTY-NOTICES.txt")), "github.com/tetratelabs/wazero", ": NOTICE", "Apache License")
	return installed{filepath.Join(dir, name, "proviso"), source.Stamp.String()}
}

// tryInstalled runs the program outside the checkout, with an empty home and nothing on the PATH.
func tryInstalled(t *testing.T, i installed) {
	home := t.TempDir()
	proviso := func(args ...string) string {
		command := exec.CommandContext(t.Context(), i.program, args...)
		command.Dir, command.Env = home, bareEnvironment(home, hosttest.CacheHome())
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("proviso %s: %v\n%s", args[0], err, output)
		}
		return string(output)
	}
	contains(t, proviso("--version"), "proviso version "+i.stamp+"\n")
	contains(t, proviso("doctor", "--plugins", "none"), "proviso "+i.stamp+"\n")
	contains(t, proviso("demo"), "pass: true", "refused, DENIED", "refused, LIMITATION_MISSING", "refused, DANGLING_REFERENCE", "report.html\n")
}
