package hosttest

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/authoring/gogen"
	"github.com/proviso-mcp/proviso/host/internal/release/bundle"
	"github.com/proviso-mcp/proviso/registry"
)

// ArchiveFile returns the path of an archive of the built-in plugins that matches their source.
func ArchiveFile(t testing.TB) string {
	t.Helper()
	file, err := archiveFile()
	Must(t, err)
	return file
}

var archiveFile = sync.OnceValues(func() (string, error) {
	return cachedBuild(buildArchive, Repo("plugins"), Repo(bundle.DemoFolder), Repo("host/internal/release/bundle"))
})

// buildArchive returns the committed archive if it is current. Otherwise it compiles the modules that have changed.
func buildArchive() ([]byte, error) {
	contents, err := bundle.Gather(context.Background(), Repo())
	if err != nil {
		return nil, err
	}
	if committed, err := registry.Builtin(); err == nil && committed.SourceHash() == contents.SourceHash {
		return os.ReadFile(Repo("registry", "builtin.zip"))
	}
	for name := range contents.Manifests {
		if dir := Repo("plugins", name); len(gogen.Sources(dir)) > 0 {
			if contents.Modules[name], err = compile(dir); err != nil {
				return nil, err
			}
		}
	}
	engineFiles, err := cachedEngine()
	if err != nil {
		return nil, err
	}
	maps.Copy(contents.Files, engineFiles)
	var archive bytes.Buffer
	err = registry.WriteFast(&archive, contents)
	return archive.Bytes(), err
}

// cachedEngine spares each edit to a plugin from linking an engine that is newer than the committed archive.
func cachedEngine() (files map[string][]byte, err error) {
	file, err := cachedBuild(func() ([]byte, error) {
		built, err := bundle.Engine(context.Background())
		if err != nil {
			return nil, err
		}
		return json.Marshal(built)
	}, Repo("host/internal/release/engine"))
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &files)
	}
	return files, err
}

// Builtins opens ArchiveFile.
func Builtins(t testing.TB) *registry.Archive {
	t.Helper()
	archive, err := builtins()
	Must(t, err)
	return archive
}

var builtins = sync.OnceValues(func() (*registry.Archive, error) {
	file, err := archiveFile()
	if err != nil {
		return nil, err
	}
	return openArchive(file)
})

func openArchive(file string) (*registry.Archive, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return registry.Open(data)
}

// compile returns the module of the Go plugin in dir.
func compile(dir string) ([]byte, error) {
	file, err := cachedBuild(func() ([]byte, error) { return bundle.Compile(context.Background(), dir) },
		dir, Repo(bundle.ReshapeFolder))
	if err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}

// Plugin builds the Go plugin in dir, and returns a scratch copy that can be edited and mounted.
func Plugin(t testing.TB, dir string) string {
	t.Helper()
	module, err := compile(dir)
	Must(t, err)
	built := filepath.Join(t.TempDir(), filepath.Base(dir))
	Must(t, os.CopyFS(built, os.DirFS(dir)))
	Must(t, os.WriteFile(filepath.Join(built, registry.ModuleFile), module, 0o644))
	return built
}

// TestPlugin is Plugin for a folder of host/test/testdata/plugins.
func TestPlugin(t testing.TB, name string) string {
	t.Helper()
	return Plugin(t, TestPluginSource(name))
}

// TestPluginSource returns the path of a file or folder in host/test/testdata/plugins.
func TestPluginSource(path string) string { return Repo("host/test/testdata/plugins", path) }
