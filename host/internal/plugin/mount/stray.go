package mount

import (
	"maps"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// noteStrayGrants points out a --grant that gives nothing, which is most often a misspelling.
func (s *Surface) noteStrayGrants() {
	for _, g := range s.Config.Grants {
		p := named(s.Installed, g.Plugin)
		if p == nil {
			s.notef("--grant %s is ignored, because no plugin is named %q", g, g.Plugin)
		} else if asked, listed := p.asksFor(g.Kind); listed && !slices.Contains(asked, g.Value) {
			s.notef("--grant %s is ignored, because %s does not ask for it.%s", g, p.Name, fault.Suggest(g.Value, asked))
		}
	}
}

// asksFor returns the values that a kind of grant can have, if the manifest lists them.
func (p *Plugin) asksFor(kind string) (values []string, listed bool) {
	switch {
	case p.Bare:
		return nil, false
	case kind == config.GrantStore:
		return p.Grants.Store.Read, true
	case kind == config.GrantEnv:
		for _, setting := range p.Settings {
			values = append(values, setting.Env)
		}
		return values, true
	case kind == config.GrantSecret && p.Grants.HTTP != nil:
		return slices.Collect(maps.Keys(p.Grants.HTTP.Secrets)), true
	}
	return nil, kind == config.GrantSecret || kind == config.GrantClient || kind == config.GrantHTTP && p.Grants.HTTP == nil
}
