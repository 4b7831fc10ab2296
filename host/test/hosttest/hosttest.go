// Package hosttest starts real hosts for tests, with plugins built from source.
package hosttest

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/internal/release/bundle"
	"github.com/proviso-mcp/proviso/host/internal/server"
	"github.com/proviso-mcp/proviso/registry"
)

// Repo returns a path in the repository.
func Repo(path ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(file), "..", "..", ".."}, path...)...)
}

// CacheHome stands in for the user's cache folder, so that test runs share compiled code.
func CacheHome() string { return filepath.Join(os.TempDir(), "proviso-test-cache") }

// Archive builds the built-in plugins from source, once.
var Archive = sync.OnceValues(func() ([]byte, error) { return bundle.Build(context.Background(), Repo()) })

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write puts a file under root, making its folders.
func Write(t testing.TB, root, name, content string) {
	t.Helper()
	path := filepath.Join(root, filepath.FromSlash(name))
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(t, os.WriteFile(path, []byte(content), 0o644))
}

var modules sync.Map // functions that compile, by folder

// Plugin builds the Go plugin in dir, and returns a scratch folder that can be mounted.
func Plugin(t testing.TB, dir string) string {
	t.Helper()
	compile, _ := modules.LoadOrStore(dir, sync.OnceValues(func() ([]byte, error) { return bundle.Compile(context.Background(), dir) }))
	module, err := compile.(func() ([]byte, error))()
	Must(t, err)
	built := filepath.Join(t.TempDir(), filepath.Base(dir))
	Must(t, os.CopyFS(built, os.DirFS(dir)))
	Write(t, built, registry.ModuleFile, string(module))
	return built
}

// Config returns the defaults for a root. They mount every built-in that is not optIn.
func Config(root string) config.Config {
	return config.Config{
		Root: root, State: filepath.Join(root, config.StateFolder), Cache: filepath.Join(CacheHome(), "proviso", "compiled"),
		Ledger: config.DefaultLedger, ServerName: "proviso", Limits: config.DefaultLimits,
	}
}

// Builtins opens the archive that was built from source.
func Builtins(t testing.TB) *registry.Archive {
	t.Helper()
	data, err := Archive()
	Must(t, err)
	archive, err := registry.Open(data)
	Must(t, err)
	return archive
}

// Open returns a host that is closed with the test.
func Open(t testing.TB, c config.Config) *call.Host {
	t.Helper()
	installed, err := mount.Load(t.Context(), Builtins(t), c.PluginPaths)
	Must(t, err)
	surface, err := mount.New(c, installed, func(string) string { return "" })
	Must(t, err)
	host, err := call.Open(t.Context(), surface, log.New(t.Output(), "host: ", 0))
	Must(t, err)
	t.Cleanup(host.Close)
	return host
}

// Connect serves a host to the official client. options may be nil.
func Connect(t testing.TB, host *call.Host, options *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	near, far := mcp.NewInMemoryTransports()
	serving, err := server.New(t.Context(), host).Connect(t.Context(), far, nil)
	Must(t, err)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, options).Connect(t.Context(), near, nil)
	Must(t, err)
	t.Cleanup(func() {
		session.Close()
		_ = serving.Wait()
	})
	return session
}
