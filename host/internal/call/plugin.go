package call

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"path/filepath"
	"slices"
	"sync"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability/corpus"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/capability/git"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/internal/sandbox"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// plugin is a mounted plugin, with what outlives its calls.
type plugin struct {
	*mount.Plugin
	module *sandbox.Module
	digest hash.Hash // of the module and its settings, once it is loaded
	// fingerprint names the code for the audit log. It is nil if there is no log.
	fingerprint func() string
	files       files.Views
	corpus      *corpus.Corpus
	git         *git.History
	reach       *reach
	// borrowed is the root that a person gave to one command in place of the served one, or nil.
	borrowed *confine.Root
}

func (h *Host) newPlugin(mounted *mount.Plugin) *plugin {
	limits := h.Config.Limits
	p := &plugin{Plugin: mounted, digest: sha256.New(), reach: h.newReach(mounted)}
	if p.Bare {
		limits.Instances = 1 // it may keep state between calls
	}
	source := sandbox.Source{Name: p.Name, Digest: p.Package.ModuleDigest, Read: p.Package.Module}
	if h.audit != nil {
		if source.Read != nil && source.Digest == "" {
			source.Read = sync.OnceValues(source.Read) // so that what is named is what runs
		}
		named := source
		p.fingerprint = sync.OnceValue(func() string { return fingerprint(p.Manifest, named) })
	}
	p.digest.Write(append(p.Values.JSON(), source.Digest...))
	if read := source.Read; source.Digest == "" && p.Grants.Corpus.Include != nil {
		source.Read = func() ([]byte, error) {
			module, err := read()
			p.digest.Write(module)
			return module, err
		}
	}
	p.module = sandbox.New(source, sandbox.Limits{
		Memory: limits.MemoryMiB << 20, Output: limits.OutputMiB << 20, Log: limits.LogKiB << 10,
		Instances: limits.Instances, Fresh: p.Isolation == "call",
	}, h.Config.Cache)
	h.settle(p, h.root, p.Granted.Write)
	return p
}

// fingerprint returns the digest of a plugin's module or, if it has none, of its manifest.
func fingerprint(m *manifest.Manifest, source sandbox.Source) string {
	read := source.Read
	if source.Digest != "" {
		return source.Digest
	} else if read == nil {
		read = func() ([]byte, error) { return json.Marshal(m) }
	}
	data, err := read()
	if err != nil {
		return "" // the call is about to fail for the same reason
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256(data))
}

// settle points a plugin's grants at a root.
func (h *Host) settle(p *plugin, root *confine.Root, writable []string) {
	p.files = viewsOf(root, p.Granted.Read, p.Granted.Stat)
	// A plugin that could rewrite the ledger could drop the limitations, and one that could rewrite a manifest could widen its grants.
	kept := []string{"/" + confine.Literal(h.Config.Ledger)} // by its own name too, should it be a link
	for _, path := range append([]string{filepath.Join(h.Config.Root, h.Config.Ledger)}, h.Config.PluginPaths...) {
		path, _ = filepath.Abs(path)
		if within, inside := confine.Within(p.files.Read.Dir(), path); inside && within != "." {
			kept = append(kept, "/"+confine.Literal(within))
		}
	}
	p.files.Write = root.View(confine.Grant{Include: writable, Exclude: kept})
	documents := root.View(p.Granted.Corpus)
	p.corpus = corpus.New(documents, root.Watch(), corpus.Cache{Dir: h.Config.Derived, Owner: p.Name, Digest: p.digest})
	p.git = git.New(p.files.Stat, p.files.Read, documents)
}

func viewsOf(root *confine.Root, read, stat []string) files.Views {
	return files.Views{Read: root.View(confine.Grant{Include: read}), Stat: root.View(confine.Grant{Include: slices.Concat(read, stat)})}
}

func (h *Host) publish(plugin, path string, data []byte) error {
	p, mounted := h.plugins[plugin]
	if !mounted {
		return fault.New(fault.Denied, "The plugin that wrote the file is not mounted.")
	}
	return p.files.Write.Write(path, data)
}
