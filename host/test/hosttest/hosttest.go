// Package hosttest runs real hosts and real WebAssembly plugins for black-box tests.
//
// A test starts a host in its own process with [Config] and [Open], and calls it with [Call], [MustCall] or
// [RunScript]. It starts the proviso command with [Serve], [Dial], [ServeHTTP] or [Script], for which its package
// needs [Main]. [NewProject] and [NewRogue] return hosts with fictional data in them.
//
// The tests of plugins cannot import the host's internal packages, so this package offers what they need of those.
package hosttest

import (
	"log"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/internal/server"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
)

type (
	// Host is what is open for one root.
	Host = workspace.Workspace
	// Options are what a Host is opened with.
	Options = config.Config
)

// Config returns the defaults for a root. They mount every built-in that is not optIn.
func Config(root string) Options {
	return Options{
		Root: root, State: filepath.Join(root, config.StateFolder), Cache: filepath.Join(CacheHome(), "proviso", "compiled"),
		KeyFile: filepath.Join(CacheHome(), "config", "proviso", "state.key"),
		Ledger:  config.DefaultLedger, ServerName: "proviso", Limits: config.DefaultLimits,
	}
}

// Set gives a plugin a setting, written PLUGIN.NAME=JSON, with the operator's authority.
func Set(t testing.TB, c *Options, setting string) {
	t.Helper()
	name, value, _ := strings.Cut(setting, "=")
	plugin, name, _ := strings.Cut(name, ".")
	c.Settings = append(c.Settings, config.Setting{Plugin: plugin, Name: name, Value: ParseJSON(t, value), Origin: config.FromFlag})
}

// Grant consents to a grant, written as for --grant.
func Grant(t testing.TB, c *Options, written string) {
	t.Helper()
	grant, err := config.ParseGrant(written)
	Must(t, err)
	c.Grants = append(c.Grants, grant)
}

// Open returns a host that logs to the test, and is closed with it.
func Open(t testing.TB, c Options) *Host {
	t.Helper()
	return OpenWithLog(t, c, log.New(t.Output(), "host: ", 0))
}

// OpenWithLog is Open for a test that makes more log than is worth keeping.
func OpenWithLog(t testing.TB, c Options, logger *log.Logger) *Host {
	t.Helper()
	installed, err := mount.Load(t.Context(), Builtins(t), c.PluginPaths)
	Must(t, err)
	surface, err := mount.New(c, installed, func(string) string { return "" })
	Must(t, err)
	host, err := workspace.Open(t.Context(), surface, logger)
	Must(t, err)
	t.Cleanup(host.Close)
	return host
}

// Connect serves a host to the official client. options may be nil.
func Connect(t testing.TB, host *Host, options *mcp.ClientOptions) *mcp.ClientSession {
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
