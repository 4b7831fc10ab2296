package install

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/plugin/consent"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/registry"
)

// Question is what a person is shown before a plugin is installed.
type Question struct {
	consent.Summary
	Source, Digest, Signer string
	// More is what it may do that the version which they agreed to could not.
	More []string
	// TakesOver is another source that had this name, whose records the plugin would get.
	TakesOver string
}

// Installer adds plugins to a project.
type Installer struct {
	*Project
	Keys registry.Keys
	// Ask returns an error unless the person agrees.
	Ask func(Question) error
	// Fits returns an error if the plugin cannot be served beside the others.
	Fits func(*mount.Plugin) error
}

// Add installs or updates a plugin, and asks unless it is an update from the
// same origin that wants no more. A name is for a hyper-mcp module only.
func (i Installer) Add(ctx context.Context, source registry.Source, name string) (*Installed, error) {
	consents, err := i.consents()
	if err != nil {
		return nil, err
	}
	artifact, err := source.Fetch(ctx)
	if err != nil {
		return nil, err
	}
	plugin, err := examine(ctx, artifact, source, name, i.Keys)
	if err != nil {
		return nil, err
	}
	if name != "" && name != plugin.Name {
		return nil, fmt.Errorf("--name is for a module with no manifest, and this plugin calls itself %s", plugin.Name)
	}
	if err := i.Fits(plugin.Plugin); err != nil {
		return nil, err
	}
	plugin.Pin = registry.Pin{Version: plugin.Summary.Version, Source: i.portable(source), Digest: artifact.Digest(), Grants: plugin.Summary.Grants}
	if q, update := i.question(plugin.Summary, plugin.Pin, consents); !update || len(q.More) > 0 {
		q.Signer = plugin.Signer
		if err := i.Ask(q); err != nil {
			return nil, err
		}
	}
	if err := plugin.keep(); err != nil {
		return nil, err
	}
	return plugin, i.change(ctx, func(consents, lock registry.Lock) { consents[plugin.Name], lock[plugin.Name] = plugin.Pin, plugin.Pin })
}

// Restore installs a plugin as the lock file has it. The user did not choose
// that source, so it asks about any change, and before it fetches anything.
func (i Installer) Restore(ctx context.Context, name string) (*Installed, error) {
	consents, err := i.consents()
	if err != nil {
		return nil, err
	}
	pin := i.Lock[name]
	if !same(consents[name], pin) {
		q, _ := i.question(consent.Summary{Name: name, Version: text.Clip(pin.Version, 40), May: consent.Words(pin.Grants)}, pin, consents)
		if err := i.Ask(q); err != nil {
			return nil, err
		}
	}
	plugin, err := i.cached(ctx, name, pin, i.Keys)
	if err != nil {
		plugin, err = i.fetch(ctx, name, pin)
	}
	if err == nil {
		err = i.Fits(plugin.Plugin)
	}
	if err != nil || same(consents[name], pin) {
		return plugin, err
	}
	return plugin, i.change(ctx, func(consents, _ registry.Lock) { consents[name] = pin })
}

func (i Installer) fetch(ctx context.Context, name string, pin registry.Pin) (*Installed, error) {
	source, err := pin.Locate(i.Root)
	if err != nil {
		return nil, err
	}
	artifact, err := source.Fetch(ctx)
	if err != nil {
		return nil, err
	}
	plugin, err := i.pinned(ctx, artifact, name, pin, i.Keys)
	if err != nil {
		return nil, err
	}
	return plugin, plugin.keep()
}

// question also reports whether the pin updates a plugin that has the user's consent.
func (i Installer) question(s consent.Summary, pin registry.Pin, consents registry.Lock) (q Question, update bool) {
	q = Question{Summary: s, Source: pin.Source, Digest: pin.Digest}
	for _, known := range []registry.Lock{i.Lock, consents} {
		if earlier, ok := known[s.Name]; ok && i.origin(earlier) != i.origin(pin) {
			q.TakesOver = earlier.Source
		}
	}
	agreed, ok := consents[s.Name]
	if update = ok && agreed.Digest != withdrawn && q.TakesOver == ""; update {
		q.More = consent.More(agreed.Grants, pin.Grants)
	}
	return q, update
}

func (p *Project) origin(pin registry.Pin) string {
	source, _ := pin.Locate(p.Root) // it was parsed when it was read or made
	return source.Origin
}

// portable writes a source for the lock file: a path in the root from there, and any other in full.
func (p *Project) portable(source registry.Source) string {
	if source.Remote() {
		return source.String()
	}
	path, _ := filepath.Abs(source.Origin)
	if rel, inside := confine.Within(p.Root, path); inside {
		return "./" + rel
	}
	return path
}
