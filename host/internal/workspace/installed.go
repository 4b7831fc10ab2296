package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/plugin/consent"
	"github.com/proviso-mcp/proviso/host/internal/plugin/install"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/registry"
)

// LoadPlugins reads the manifests of the built-in plugins, those given by path, and those of the root's lock file.
// It adds to c the grants that the user's consent gives the last kind. The notes say which were left out.
func LoadPlugins(ctx context.Context, archive *registry.Archive, c *config.Config) (installed []*mount.Plugin, notes []string, err error) {
	project, err := install.Open(c.Root)
	if err != nil {
		return nil, nil, err
	}
	var keys registry.Keys
	if len(project.Lock)+len(c.PluginPaths) > 0 {
		if keys, err = install.TrustedKeys(); err != nil {
			return nil, nil, err
		}
	}
	installed, err = mount.Load(ctx, archive, c.PluginPaths, keys...)
	if errors.Is(err, registry.ErrUntrusted) {
		return nil, nil, fmt.Errorf("%w; to run a plugin that you are writing, set %s=none", err, install.KeysVariable)
	} else if err != nil {
		return nil, nil, err
	}
	for _, name := range project.Lock.Names() {
		plugin, err := LoadLocked(ctx, project, name, keys, installed)
		if err == nil {
			installed = append(installed, plugin.Plugin)
			c.Grants = append(c.Grants, consent.OperatorGrants(name, plugin.Summary.Grants)...)
			continue
		}
		notes = append(notes, fmt.Sprintf("the plugin %s is left out: %v", name, err))
		// A team's configuration may pick it, and must still work for whoever has not added it yet.
		if slices.Contains(c.Plugins, name) && mount.Named(installed, name) == nil {
			c.Plugins = append(slices.DeleteFunc(slices.Clone(c.Plugins), func(picked string) bool { return picked == name }), "none")
		}
	}
	return installed, notes, nil
}

// LoadLocked returns a plugin of the lock file, unless one of the others has its name.
func LoadLocked(ctx context.Context, project *install.Project, name string, keys registry.Keys, others []*mount.Plugin) (*install.Installed, error) {
	if other := mount.Named(others, name); other != nil {
		return nil, fmt.Errorf("%s has its name", cmp.Or(other.Package.Folder, "a built-in plugin"))
	}
	return project.Load(ctx, name, keys)
}
