package call

import (
	"context"
	"fmt"
	"log"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/capability/approval"
	"github.com/proviso-mcp/proviso/host/internal/capability/contributions"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/capability/ledger"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// Host runs the plugins of a surface. It is safe for concurrent use.
type Host struct {
	*mount.Surface
	log  *log.Logger
	held *sync.RWMutex // for reading by each request, and for good by Close

	root       *confine.Root
	plugins    map[string]*plugin
	store      *store.Store // the workspace's own; nil when read-only
	tenants    *tenants
	audit      *audit.Log // nil when off
	ledger     *ledger.Ledger
	ledgerView confine.View // as plugins may see it; the host pairs by it even when it is hidden
	catalogue  *contributions.Catalogue
	hashes     *files.Hashes
}

// Open returns a host, having compiled only the modules that have no manifest.
// What only an operator should see goes to logger.
func Open(ctx context.Context, surface *mount.Surface, logger *log.Logger) (*Host, error) {
	h := &Host{Surface: surface, log: logger, held: &sync.RWMutex{}, plugins: map[string]*plugin{}, hashes: files.NewHashes()}
	var err error
	if h.root, err = h.openRoot(h.Config.Root); err != nil {
		return nil, fmt.Errorf("opening the root: %w", err)
	}
	if h.audit, err = audit.Open(ctx, h.Config, logger); err != nil {
		h.root.Close()
		return nil, err
	}
	var manifests []*manifest.Manifest
	for _, p := range h.Plugins {
		h.plugins[p.Name], manifests = h.newPlugin(p), append(manifests, p.Manifest)
	}
	h.catalogue = contributions.New(manifests)
	h.openLedger()
	if !h.Config.ReadOnly {
		h.openStore(ctx)
	}
	for _, p := range surface.Plugins {
		if !p.Bare {
			continue
		}
		described, err := h.Describe(ctx, p.Name)
		if err != nil {
			h.Close()
			return nil, err
		}
		h = described
	}
	return h, nil
}

func (h *Host) openStore(ctx context.Context) {
	options := store.Options{
		Dir: h.Config.State, URL: h.Config.Store, Collections: h.collections(), Publish: h.publish,
		Untrusted: h.Config.State == filepath.Join(h.Config.Root, config.StateFolder),
	}
	h.store, h.tenants = store.New(options), newTenants(options)
	if slices.ContainsFunc(h.Plugins, func(p *mount.Plugin) bool { return len(p.Granted.Write) > 0 }) {
		if err := h.store.Recover(ctx); err != nil {
			h.log.Print(err)
		}
	}
}

// openRoot opens a folder with the exclusions, the state, the cache and the audit log hidden.
func (h *Host) openRoot(dir string) (*confine.Root, error) {
	hidden := append([]string{config.StateFolder}, h.Config.Exclude...)
	for _, private := range []string{h.Config.State, h.Config.Cache} {
		if rel, inside := confine.Within(dir, private); inside && rel == "." {
			hidden = append(hidden, "/"+store.FileName+"*")
		} else if inside && private != "" {
			hidden = append(hidden, "/"+confine.Literal(rel))
		}
	}
	if rel, inside := confine.Within(dir, h.Config.Audit); inside && h.Config.Audit != "" {
		name := "/" + confine.Literal(rel)
		hidden = append(hidden, name, name+"[.\\-][0-9]*") // with what it is rotated to
	}
	return confine.Open(dir, hidden...)
}

func (h *Host) openLedger() {
	name := path.Clean(h.Config.Ledger)
	// The ledger may be a link to another JSON file in the root.
	grant := confine.Grant{Include: []string{confine.Literal(name), "**/*.json"}}
	h.ledgerView = h.root.View(grant)
	h.ledger = ledger.New(h.root.Unhidden().View(grant), name)
}

func (h *Host) ledgerHidden() bool {
	_, err := h.ledgerView.Stat(h.Config.Ledger)
	return fault.Is(err, fault.Denied)
}

// collections includes those of plugins that are not mounted, which others may still read.
func (h *Host) collections() map[string]manifest.Collection {
	all := approval.Collections()
	maps.Copy(all, files.Collections())
	for _, p := range h.Installed {
		for name, collection := range p.Collections {
			all[manifest.Qualify(p.Name, name)] = collection
		}
	}
	return all
}

// Guard pairs text that is sent without a call: descriptions and instructions.
func (h *Host) Guard() *pairing.Guard { return h.ledger.Now().Guard }

// Hold keeps the host open until Release. It fails if the host is closing.
func (h *Host) Hold() bool { return h.held.TryRLock() }

// Release undoes a Hold.
func (h *Host) Release() { h.held.RUnlock() }

// Logf tells the operator something.
func (h *Host) Logf(format string, args ...any) { h.log.Printf(format, args...) }

// Close waits for every Hold to be released, and frees the host.
func (h *Host) Close() {
	h.held.Lock()
	for _, p := range h.plugins {
		p.module.Close()
		p.reach.close()
	}
	if h.store != nil {
		h.store.Close()
		h.tenants.close()
	}
	h.audit.Close()
	h.root.Close()
}
