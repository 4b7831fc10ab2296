package dist

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/version"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const fictionalCommit = "0123456789abcdef0123456789abcdef01234567"

// packStandIn packs a few bytes in place of the program, from a new copy of a small repository.
func packStandIn(t *testing.T, target Target, program string) (Release, []Artifact) {
	t.Helper()
	stamp := version.Stamp{Version: "1.2.3", Commit: fictionalCommit, Dirty: true}
	r := Release{Source: Source{Dir: t.TempDir(), Stamp: stamp, Time: time.Unix(1.7e9, 0).UTC()}, Out: t.TempDir()}
	for _, name := range []string{"LICENSE", "README.md", "docs/guide.md", "docs/.DS_Store", "go.mod"} {
		hosttest.Write(t, r.Source.Dir, name, name)
	}
	artifacts, err := r.Pack(target, []byte(program), []byte("notices"))
	hosttest.Must(t, err)
	return r, artifacts
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	hosttest.Must(t, err)
	return content
}

// listing names the files under dir, with a star after each that is executable.
func listing(t *testing.T, dir string) string {
	t.Helper()
	var names []string
	hosttest.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if filepath.Ext(name) == ".json" && !json.Valid(read(t, dir, name)) {
			t.Errorf("%s is not JSON", name)
		}
		if info, err := entry.Info(); err == nil && info.Mode()&0o100 != 0 {
			name += "*"
		}
		names = append(names, name)
		return nil
	}))
	return strings.Join(names, " ")
}

func TestWhatEachTargetsArtifactsHold(t *testing.T) {
	t.Parallel()
	for _, target := range Targets {
		name, program, ending := "proviso_1.2.3_"+target.OS+"_"+target.Arch, "proviso*", ".tar.gz"
		if target.OS == "windows" {
			program, ending = "proviso.exe*", ".zip"
		}
		const always = "LICENSE README.md SOURCE.txt THIRD-PARTY-NOTICES.txt "
		want := map[string]string{
			name + ending:             always + "docs/guide.md " + program,
			name + ".mcpb":            always + "manifest.json server/" + program,
			name + "_claude-code.zip": ".claude-plugin/marketplace.json .claude-plugin/plugin.json " + always + "server/" + program,
		}
		_, artifacts := packStandIn(t, target, "stand-in")
		_, again := packStandIn(t, target, "stand-in")
		if len(artifacts) != len(want) {
			t.Fatalf("%s has the artifacts %v", target, artifacts)
		}
		for i, artifact := range artifacts {
			base, dir := filepath.Base(artifact.Path), t.TempDir()
			if !bytes.Equal(read(t, artifact.Path), read(t, again[i].Path)) {
				t.Errorf("%s differs when it is packed from another folder", base)
			}
			hosttest.Must(t, unpack(artifact.Path, dir))
			dir = filepath.Join(dir, artifact.folder)
			if got := listing(t, dir); got != want[base] {
				t.Errorf("%s holds %s, want %s", base, got, want[base])
			}
			contains(t, string(read(t, dir, "SOURCE.txt")), "commit: "+fictionalCommit, "dirty: true", "target: "+target.String())
		}
	}
}

func TestManifestsStartThePackedProgramOnTheChosenFolder(t *testing.T) {
	t.Parallel()
	for _, target := range Targets {
		_, artifacts := packStandIn(t, target, "stand-in")
		for _, artifact := range artifacts[1:] {
			dir := t.TempDir()
			hosttest.Must(t, unpack(artifact.Path, dir))
			line, err := artifact.launch(dir, "chosen")
			hosttest.Must(t, err)
			words := append([]string{line.Command}, line.Args...)
			if line.Command == "/bin/sh" && !target.Windows() {
				words = words[3:]
			}
			if want := []string{dir + "/server/" + target.Program(), "serve", "--root", "chosen"}; !slices.Equal(words, want) {
				t.Errorf("%s starts %q, want %q", artifact.Path, words, want)
			}
		}
	}
}

func TestAProgramThatDoesNotServeIsNotProved(t *testing.T) {
	t.Parallel()
	r, artifacts := packStandIn(t, Native, "#!/bin/sh\necho out of order >&2\n")
	for _, artifact := range artifacts {
		if err := r.Prove(t.Context(), artifact); err == nil {
			t.Errorf("%s was proved", artifact.Path)
		}
	}
}

func TestPickingTargets(t *testing.T) {
	t.Parallel()
	picked, err := ParseTargets("darwin/arm64, linux/amd64,darwin/arm64")
	if want := []Target{{"darwin", "arm64"}, {"linux", "amd64"}}; err != nil || !slices.Equal(picked, want) {
		t.Errorf("got %s, %v, want %s", picked, err, want)
	}
	for _, list := range []string{"", "linux", "linux/amd64,", "plan9/amd64"} {
		if _, err := ParseTargets(list); err == nil || !strings.Contains(err.Error(), "windows/amd64") {
			t.Errorf("%q gives %v, want an error that lists the targets", list, err)
		}
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.3000s", part, text)
		}
	}
}
