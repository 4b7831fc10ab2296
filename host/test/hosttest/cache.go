package hosttest

import (
	"crypto/sha256"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/proviso-mcp/proviso/host/internal/base/atomicfile"
	"github.com/proviso-mcp/proviso/registry"
)

const (
	modulePath = "github.com/proviso-mcp/proviso/"
	// maxUnused is how long a build stays in the cache without being asked for.
	maxUnused = 24 * time.Hour
)

// CacheHome stands in for the user's cache folder, so that test runs share builds and compiled code.
func CacheHome() string { return filepath.Join(os.TempDir(), "proviso-test-cache") }

// cachedBuild returns the file that holds what build makes from the source in some folders.
// Of all the test processes that ask for the same source, one builds and the others wait.
func cachedBuild(build func() ([]byte, error), folders ...string) (string, error) {
	hash, err := hashSource(folders)
	if err != nil {
		return "", err
	}
	entry := filepath.Join(CacheHome(), "builds", hash)
	if err := os.MkdirAll(entry, 0o700); err != nil {
		return "", err
	}
	_ = os.Chtimes(entry, time.Now(), time.Now())
	lock, file := flock.New(filepath.Join(entry, "lock")), filepath.Join(entry, "built")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	if _, err := os.Stat(file); err == nil {
		return file, nil
	}
	evictUnused(filepath.Dir(entry))
	built, err := build()
	if err != nil {
		return "", err
	}
	if now, _ := hashSource(folders); now != hash {
		return "", fmt.Errorf("the source of %s changed while it was being built", folders[0])
	}
	return file, atomicfile.Write(file, built)
}

func evictUnused(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > maxUnused {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// hashSource covers the files under some folders, the repository's packages that those import, and the versions of
// Go and of the dependencies. It reads them in this process, which is how `go test` learns that a cached result
// depends on them.
func hashSource(folders []string) (string, error) {
	hash := sha256.New()
	fmt.Fprintln(hash, runtime.Version())
	add := func(name, path string) ([]byte, error) {
		data, err := os.ReadFile(path)
		fmt.Fprintf(hash, "%s %x\n", name, sha256.Sum256(data))
		return data, err
	}
	if _, err := add("go.mod", Repo("go.mod")); err != nil {
		return "", err
	}
	queue := slices.Clone(folders)
	for i := 0; i < len(queue); i++ {
		err := fs.WalkDir(os.DirFS(queue[i]), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || name == ".":
				return err
			case entry.IsDir() && !isSource(entry.Name()):
				return fs.SkipDir
			case entry.IsDir() || !isSource(entry.Name()):
				return nil
			}
			data, err := add(filepath.Base(queue[i])+"/"+name, filepath.Join(queue[i], name))
			for _, imported := range localImports(name, data) {
				if !slices.Contains(queue, imported) {
					queue = append(queue, imported)
				}
			}
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%.16x", hash.Sum(nil)), nil
}

// isSource is false for tests, build products and dot-files.
func isSource(name string) bool {
	return name[0] != '.' && !strings.HasSuffix(name, "_test.go") &&
		!slices.Contains([]string{"testdata", "node_modules", "builtin.zip", registry.ModuleFile}, name)
}

// localImports returns the folders of the repository's packages that a file imports.
func localImports(name string, source []byte) (folders []string) {
	if filepath.Ext(name) != ".go" {
		return nil
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		return nil // the compiler will report it
	}
	for _, spec := range file.Imports {
		if path, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), modulePath); ok {
			folders = append(folders, Repo(path))
		}
	}
	return folders
}
