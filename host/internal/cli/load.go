package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/plugin/consent"
	"github.com/proviso-mcp/proviso/host/internal/plugin/install"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
	"github.com/proviso-mcp/proviso/registry"
)

func (a *app) load(ctx context.Context) (err error) {
	flags, err := peekFlags(a.args)
	if err != nil {
		return usageError{err}
	}
	if a.config, a.notes, err = flags.config(ctx); err != nil {
		return err
	}
	project, err := install.Open(a.config.Root)
	if err != nil {
		return err
	}
	var keys registry.Keys
	if len(project.Lock)+len(a.config.PluginPaths) > 0 {
		if keys, err = install.TrustedKeys(); err != nil {
			return err
		}
	}
	a.installed, err = mount.Load(ctx, a.archive, a.config.PluginPaths, keys...)
	if _, ok := errors.AsType[config.ChoiceError](err); ok {
		return usageError{err}
	} else if errors.Is(err, registry.ErrUntrusted) {
		return fmt.Errorf("%w; to run a plugin that you are writing, set %s=none", err, install.KeysVariable)
	} else if err != nil {
		return err
	}
	for _, name := range project.Lock.Names() {
		if err := a.loadLocked(ctx, project, name, keys); err != nil {
			a.notes = append(a.notes, text.Printable(fmt.Sprintf("the plugin %s is left out: %v", name, err)))
		}
	}
	return nil
}

// loadLocked adds a plugin of the lock file, with the grants that the user's consent gives it.
func (a *app) loadLocked(ctx context.Context, project *install.Project, name string, keys registry.Keys) error {
	if other := a.installedAs(name); other != nil {
		return fmt.Errorf("%s has its name", cmp.Or(other.Package.Folder, "a built-in plugin"))
	}
	plugin, err := project.Load(ctx, name, keys)
	if err != nil {
		// A team's configuration may pick it, and must still work for whoever has not added it yet.
		for i, picked := range a.config.Plugins {
			if picked == name {
				a.config.Plugins[i] = "none"
			}
		}
		return err
	}
	a.installed = append(a.installed, plugin.Plugin)
	a.config.Grants = append(a.config.Grants, consent.OperatorGrants(name, plugin.Summary.Grants)...)
	return nil
}

func (a *app) installedAs(name string) *mount.Plugin {
	if i := slices.IndexFunc(a.installed, func(p *mount.Plugin) bool { return p.Name == name }); i >= 0 {
		return a.installed[i]
	}
	return nil
}

// open mounts the plugins. Its caller closes the host.
func (a *app) open(ctx context.Context) (*workspace.Workspace, error) {
	if a.loadErr != nil {
		return nil, a.loadErr
	}
	given, err := a.flagSettings()
	if err != nil {
		return nil, err
	}
	a.config.Settings = append(a.config.Settings, given...)
	surface, err := mount.New(a.config, a.installed, os.Getenv)
	if _, ok := errors.AsType[config.ChoiceError](err); ok {
		return nil, usageError{err}
	} else if err != nil {
		return nil, err
	}
	surface.Notes = append(a.notes, surface.Notes...)
	return workspace.Open(ctx, surface, a.log)
}

// openAndWarn is open for a command that has no report of its own to put the notes in.
func (a *app) openAndWarn(ctx context.Context) (*workspace.Workspace, error) {
	host, err := a.open(ctx)
	if err != nil {
		return nil, err
	}
	for _, note := range host.Notes {
		a.log.Print(note)
	}
	if host.Config.Audit != "" {
		a.log.Print(text.Printable("calls are recorded in the audit log " + host.Config.Audit))
	}
	return host, nil
}
