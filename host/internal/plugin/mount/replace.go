package mount

import (
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// With returns the surface as it would be if a mounted plugin had another manifest, and the same grants.
func (s *Surface) With(m *manifest.Manifest) (*Surface, error) {
	next := new(*s)
	next.Plugins, next.Tools, next.Prompts, next.LeftOut = slices.Clone(s.Plugins), map[string]*Plugin{}, map[string]*Plugin{}, nil
	changed := new(*s.Plugin(m.Name))
	changed.Manifest = m
	next.Plugins[slices.Index(s.Plugins, s.Plugin(m.Name))] = changed
	err := next.assignNames()
	next.Notes = s.Notes
	return next, err
}
