package dist

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const (
	modulePath = "github.com/proviso-mcp/proviso"
	moduleURL  = "https://" + modulePath
)

// installWithGo commits the working tree to a scratch repository, and has git stand it in for the module's address.
func installWithGo(t *testing.T, builtins string) installed {
	repo, bin := commitWorkingTree(t, builtins), t.TempDir()
	commit := git(t, repo, "rev-parse", "HEAD")
	cache := borrowModuleCache(t)
	env := slices.Concat(plainGit, []string{
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repo + ".insteadOf", "GIT_CONFIG_VALUE_0=" + moduleURL,
		"GIT_ALLOW_PROTOCOL=file", "GOPROXY=file://" + filepath.Join(cache, "cache", "download"), "GOSUMDB=off",
		"GOPRIVATE=" + modulePath, "GONOPROXY=" + modulePath, "GOBIN=" + bin,
	})
	// Our own packages are compiled again in their new folder, which takes less time without optimising them.
	quickly := "-gcflags=" + modulePath + "/...=-N -l -dwarf=false"
	_, err := run(t.Context(), bin, env, "go", "install", "-modcacherw", quickly, "-ldflags=-s -w", modulePath+"/host/cmd/proviso@"+commit)
	hosttest.Must(t, err)
	return installed{filepath.Join(bin, Native.Program()), "0.1.0 (commit " + commit[:12] + ")"}
}

func commitWorkingTree(t *testing.T, builtins string) string {
	repo := t.TempDir()
	// Unlike plainGit, this heeds the user's ignored files and safe folders.
	names, err := run(t.Context(), hosttest.Repo(), nil, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	hosttest.Must(t, err)
	for name := range strings.SplitSeq(names, "\x00") {
		if info, err := os.Lstat(hosttest.Repo(name)); err == nil && info.Mode().IsRegular() {
			hosttest.Write(t, repo, name, string(read(t, hosttest.Repo(name))))
		}
	}
	hosttest.Write(t, repo, builtinArchive, string(read(t, builtins)))
	git(t, repo, "init")
	git(t, repo, "add", "--force", ".")
	git(t, repo, "commit", "-m", "The working tree")
	return repo
}

// borrowModuleCache returns the user's module cache, and removes what the test adds to it.
// A scratch one would be simpler, but a package's folder is part of its key in
// the build cache, so every dependency would be compiled again.
func borrowModuleCache(t *testing.T) string {
	// go install may read go.mod files that a build in the checkout has not fetched. After this it needs no network.
	_, err := run(t.Context(), hosttest.Repo(), nil, "go", "mod", "graph")
	hosttest.Must(t, err)
	cache, err := run(t.Context(), hosttest.Repo(), nil, "go", "env", "GOMODCACHE")
	hosttest.Must(t, err)

	lock := flock.New(filepath.Join(os.TempDir(), "proviso-test-install.lock")) // against the tests of another checkout
	hosttest.Must(t, lock.Lock())
	before := tracesOfModule(t, cache)
	t.Cleanup(func() {
		defer lock.Close()
		for _, path := range tracesOfModule(t, cache) {
			if !slices.Contains(before, path) {
				hosttest.Must(t, os.RemoveAll(path))
			}
		}
	})
	return cache
}

// tracesOfModule lists what a module cache holds of our module: files, downloads, git's clone, and the folders above them.
func tracesOfModule(t *testing.T, cache string) []string {
	owner := filepath.Dir(modulePath)
	var traces []string
	for _, top := range []string{filepath.Join(cache, owner), filepath.Join(cache, "cache", "download", owner)} {
		_ = filepath.WalkDir(top, func(path string, _ fs.DirEntry, err error) error { // top need not exist
			if err == nil {
				traces = append(traces, path)
			}
			return err
		})
	}
	infos, _ := filepath.Glob(filepath.Join(cache, "cache", "vcs", "*.info"))
	for _, info := range infos {
		if clone := strings.TrimSuffix(info, ".info"); strings.HasSuffix(string(read(t, info)), moduleURL) {
			traces = append(traces, clone, clone+".lock", info)
		}
	}
	return traces
}
