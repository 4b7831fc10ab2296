package mount

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/shell"
	"github.com/proviso-mcp/proviso/host/internal/capability/all"
	"github.com/proviso-mcp/proviso/host/internal/plugin/hypermcp"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/registry"
)

// Load reads the manifests of the built-in plugins, and of those in the given
// folders and files. If any keys are given, one must have signed each of the latter.
func Load(ctx context.Context, archive *registry.Archive, paths []string, keys ...registry.Key) ([]*Plugin, error) {
	builtin, err := archive.Packages()
	if err != nil {
		return nil, err
	}
	plugins, err := readAll(ctx, builtin)
	if err != nil {
		return nil, err
	}
	names := owners{}
	for _, p := range plugins { // even a built-in that is not mounted keeps its name, and so its records
		if err := names.claim("plugin name", p.Name, p, "name"); err != nil {
			return nil, err
		}
	}
	add := func(pkg registry.Package) error {
		p, err := Read(ctx, pkg)
		if err != nil {
			return err
		}
		plugins = append(plugins, p)
		return names.claim("plugin name", p.Name, p, "name")
	}
	for _, path := range paths {
		pkg, err := registry.Local(ctx, path, keys)
		if err == nil {
			err = add(pkg)
		} else if Named(plugins, path) != nil {
			err = config.ChoiceError{Err: fmt.Errorf("--plugin takes a folder or a file; to mount the built-in plugin, pass --plugins %s", path)}
		}
		if err != nil {
			return nil, err
		}
	}
	return plugins, nil
}

// readAll reads packages side by side, because decoding them is most of the time that it takes to start.
func readAll(ctx context.Context, packages []registry.Package) ([]*Plugin, error) {
	plugins, errs := make([]*Plugin, len(packages)), make([]error, len(packages))
	var readers sync.WaitGroup
	for i, pkg := range packages {
		readers.Go(func() { plugins[i], errs[i] = Read(ctx, pkg) })
	}
	readers.Wait()
	return plugins, errors.Join(errs...)
}

// Read returns the plugin in a package, if it has all that it needs to be mounted.
func Read(ctx context.Context, pkg registry.Package) (*Plugin, error) {
	m, err := LoadManifest(ctx, pkg)
	if err != nil {
		return nil, err
	}
	if err := registry.CheckName(m.Name); err != nil {
		return nil, fmt.Errorf("%s: %w", m.At("name"), err)
	}
	if pkg.Module == nil && len(m.Exports()) > 0 {
		return nil, fmt.Errorf("%s: the plugin needs a %s; run `proviso plugin build %s`", m.At("name"), registry.ModuleFile, shell.Quote(pkg.Folder))
	}
	addCapabilitySettings(m)
	return &Plugin{Manifest: m, Package: pkg}, nil
}

func addCapabilitySettings(m *manifest.Manifest) {
	settings := map[string]manifest.Setting{}
	for c := range all.AskedBy(m) {
		maps.Copy(settings, c.Settings)
	}
	maps.Copy(settings, m.Settings)
	m.Settings = settings
}

// LoadManifest returns a package's manifest, vetted by each capability that it asks for.
func LoadManifest(ctx context.Context, pkg registry.Package) (*manifest.Manifest, error) {
	if pkg.HyperMCP() {
		return hypermcp.Manifest(pkg), nil
	}
	return manifest.Load(ctx, pkg, func(v *manifest.Vetter) {
		for c := range all.AskedBy(v.Manifest) {
			if c.Vet != nil {
				c.Vet(v)
			}
		}
	})
}
