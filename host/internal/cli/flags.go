package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/call/budget"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// hostFlags are the flags that every command shares.
type hostFlags struct {
	root, configFile, state, ledger, serverName, cacheDir  string
	store, audit, auditLevel, tenant                       string
	plugins, pluginPaths, exclude, skipTools, grants, sets []string
	readOnly, verbose, cache, noCache                      bool
	budget, memory                                         int
	timeout                                                time.Duration
}

func (f *hostFlags) define(set *pflag.FlagSet) {
	set.StringVar(&f.root, "root", ".", "the `folder` to serve")
	set.StringSliceVar(&f.plugins, "plugins", nil, "the built-in or installed plugins to mount: `names`, default, all or none")
	set.StringArrayVar(&f.pluginPaths, "plugin", nil, "also mount the plugin at this `path`: a folder, a package file or a module (repeatable)")
	set.StringVar(&f.configFile, "config", "", "a configuration `file` that you trust, instead of the root's proviso.cue")
	set.StringVar(&f.state, "state", "", "the `folder` for records (default ROOT/.proviso)")
	set.StringVar(&f.store, "store", "", "keep records in the PostgreSQL database at this `URL`, and not in the state folder")
	set.StringVar(&f.audit, "audit", "", "record every call in this `file`")
	set.StringVar(&f.auditLevel, "audit-level", "", "the audit log's `level`: full, or minimal to leave out queries and names (default full)")
	set.StringVar(&f.tenant, "tenant", "", "work on the records of the tenant with this `name`, and not the workspace's own")
	set.StringVar(&f.ledger, "ledger", "", "the claims ledger, as a `path` under the root (default "+config.DefaultLedger+")")
	set.BoolVar(&f.readOnly, "read-only", false, "open no store, write nothing, and leave out the tools that would")
	set.StringArrayVar(&f.exclude, "exclude", nil, "hide paths that match this `glob` from every plugin (repeatable)")
	set.StringArrayVar(&f.skipTools, "skip-tool", nil, "leave out tools whose names match this `glob` (repeatable)")
	set.StringArrayVar(&f.grants, "grant", nil, "allow what a plugin asks for: `PLUGIN:KIND=VALUE`, where KIND is http, secret, env, store, root, create, write, adapter or client; or PLUGIN:browser (repeatable)")
	set.StringArrayVar(&f.sets, "set", nil, "give a plugin's setting a value: `PLUGIN.NAME=VALUE` (repeatable)")
	set.IntVar(&f.budget, "budget", 0, "the most `characters` in a tool's reply (default: each tool's own, within 36000 bytes)")
	set.DurationVar(&f.timeout, "timeout", 0, "how long a plugin may run in one call (default 30s)")
	set.IntVar(&f.memory, "memory", 0, "the memory of one plugin instance, in `MiB` (default 256)")
	set.StringVar(&f.serverName, "server-name", "", "the `name` that the server gives clients (default proviso)")
	set.StringVar(&f.cacheDir, "cache-dir", "", "the `folder` for what plugins derive from documents (default: in your cache folder)")
	set.BoolVar(&f.noCache, "no-cache", false, "keep nothing derived from documents on disk")
	set.BoolVar(&f.cache, "cache", false, "undo --no-cache")
	set.BoolVar(&f.verbose, "verbose", false, "copy what plugins print to stderr")
}

// peekFlags reads the host's flags, and passes over those that are not known yet.
func peekFlags(args []string) (hostFlags, error) {
	var flags hostFlags
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.ParseErrorsAllowlist.UnknownFlags = true
	set.BoolP("help", "h", false, "")
	flags.define(set)
	err := set.Parse(args)
	for name, variable := range aliases {
		if value := os.Getenv(variable); value != "" && !set.Changed(name) {
			if set.Lookup(name).Value.Type() == "bool" {
				value = strconv.FormatBool(!slices.Contains([]string{"0", "false", "no", "off"}, strings.ToLower(value)))
			}
			err = errors.Join(err, set.Set(name, value))
		}
	}
	if err == nil && set.Changed("budget") && flags.budget < budget.Min {
		err = usagef("--budget must be at least %d", budget.Min)
	}
	if err == nil && (flags.timeout < 0 || flags.memory < 0 || flags.memory > 2047) {
		err = usagef("--timeout must be positive, and --memory from 1 to 2047")
	}
	return flags, err
}

// config lays the flags over the configuration file.
func (f hostFlags) config(ctx context.Context) (c config.Config, notes []string, err error) {
	root, err := filepath.Abs(f.root)
	if info, statErr := os.Stat(root); err != nil || statErr != nil || !info.IsDir() {
		return c, nil, usagef("the root %s is not a folder; pass --root DIR", f.root)
	}
	if filepath.Dir(root) == root {
		return c, nil, usagef("the root is the whole file system, which is how some clients start a server; pass --root DIR")
	}
	if c, notes, err = config.Load(ctx, root, f.configFile); err != nil {
		return c, nil, err
	}
	if f.plugins != nil {
		c.Plugins = f.plugins
	}
	c.PluginPaths, c.Exclude = slices.Concat(c.PluginPaths, f.pluginPaths), slices.Concat(c.Exclude, f.exclude)
	c.SkipTools = slices.Concat(c.SkipTools, f.skipTools)
	c.LedgerRequired = cmp.Or(f.ledger, c.Ledger) != ""
	ledger, _ := confine.Under(root, cmp.Or(f.ledger, c.Ledger, config.DefaultLedger))
	c.Ledger = filepath.ToSlash(ledger)
	if err := takeGlobs(&c); err != nil {
		return c, nil, err
	}
	c.ServerName, c.Budget = cmp.Or(f.serverName, c.ServerName, "proviso"), cmp.Or(f.budget, c.Budget)
	c.ReadOnly, c.Verbose = c.ReadOnly || f.readOnly, f.verbose
	c.Limits.Seconds, c.Limits.MemoryMiB = cmp.Or(f.timeout.Seconds(), c.Limits.Seconds), cmp.Or(f.memory, c.Limits.MemoryMiB)
	if c.State, err = filepath.Abs(cmp.Or(f.state, c.State, filepath.Join(root, config.StateFolder))); err != nil {
		return c, nil, err
	}
	f.placeCaches(&c)
	if dir, err := os.UserConfigDir(); err == nil {
		c.KeyFile = filepath.Join(dir, "proviso", "state.key")
	}
	c.Tenant = f.tenant
	if c.Store, err = f.storeURL(); err != nil {
		return c, nil, usageError{err}
	}
	if err := f.placeAudit(&c); err != nil {
		return c, nil, err
	}
	for _, written := range f.grants {
		grant, err := config.ParseGrant(written)
		if err != nil {
			return c, nil, usageError{err}
		}
		c.Grants = append(c.Grants, grant)
	}
	return c, notes, nil
}

// storeURL takes the password from the variable, since the commands that Proviso prints or saves name the store without it.
func (f hostFlags) storeURL() (string, error) {
	if f.store == "" {
		return "", nil
	}
	whole := os.Getenv(aliases["store"])
	if shown, _ := store.WithoutPassword(whole); shown != f.store {
		whole = f.store
	}
	return whole, store.CheckURL(whole)
}

// takeGlobs checks the ledger's path and the globs that a person wrote, and reads the exclusions as they were meant.
func takeGlobs(c *config.Config) error {
	if err := confine.CheckWritten(strings.ReplaceAll(c.Ledger, "[", "[[]")); err != nil {
		return usagef("the ledger: %w", err)
	}
	written := c.Exclude
	c.Exclude = nil
	for _, glob := range written {
		meant, err := confine.Exclusions(runtime.GOOS, c.Root, glob)
		if err != nil {
			return usagef("exclude: %w", err)
		}
		c.Exclude = append(c.Exclude, meant...)
	}
	for _, glob := range c.SkipTools {
		if _, err := path.Match(glob, ""); err != nil {
			return usagef("skip-tool: %q is not a valid glob", glob)
		}
	}
	return nil
}

// placeCaches leaves out a cache that has no folder, or is under a root that must not be written.
func (f hostFlags) placeCaches(c *config.Config) {
	under := func(dir, name string) string {
		abs, err := filepath.Abs(filepath.Join(dir, name))
		if _, inside := confine.Within(c.Root, abs); dir == "" || err != nil || inside && c.ReadOnly {
			return ""
		}
		return abs
	}
	home, err := os.UserCacheDir()
	if err == nil {
		home = filepath.Join(home, "proviso")
	}
	if c.Cache = under(home, "compiled"); f.cache || !f.noCache {
		c.Derived = under(cmp.Or(f.cacheDir, home), "derived")
	}
	if rel, inside := confine.Within(c.Root, c.Derived); inside {
		c.Exclude = append(c.Exclude, "/"+confine.Literal(rel))
	}
}
