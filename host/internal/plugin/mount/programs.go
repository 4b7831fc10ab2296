package mount

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/adapter"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// Programs is what a plugin may run.
type Programs struct {
	Browser bool            `json:"browser,omitempty"`
	Origins browser.Origins `json:"origins,omitempty"`
	// Chromium is the executable that the operator named, if any.
	Chromium string `json:"-"`
	// Adapters has nil for one that the operator has not named.
	Adapters map[string]adapter.Program `json:"adapter,omitempty"`
}

// leave reports whether they can reach beyond this machine.
func (p Programs) leave() bool {
	return len(p.Origins) > 0 || slices.ContainsFunc(slices.Collect(maps.Values(p.Adapters)), func(program adapter.Program) bool { return program != nil })
}

// Wait is how much longer than other plugins' its host functions may take in one call.
func (p Programs) Wait() time.Duration {
	if !p.Browser && len(p.Adapters) == 0 {
		return 0
	}
	return 3 * capability.LongestWait
}

// withholds reports whether p asks for programs, which this server does not run.
func (s *Surface) withholds(p *Plugin) bool {
	return p.Grants.RunsPrograms() && (s.Config.ReadOnly || s.Config.Hosted)
}

func (s *Surface) grantPrograms(p *Plugin, getenv func(string) string) error {
	if s.withholds(p) {
		s.notef("the tools of %s are left out: they need a browser or an adapter, and a read-only or hosted server runs neither", p.Name)
		return nil
	}
	granted := &p.Granted.Programs
	if asked := p.Grants.Browser; asked != nil && s.consents(p, config.GrantBrowser, "") {
		granted.Browser, granted.Chromium = true, getenv(browser.Variable)
		for _, written := range stringsIn(p.Values.Get(asked.Origins)) {
			origin, err := browser.ParseOrigin(written)
			if err != nil {
				return fmt.Errorf("%s: %w", p.Flag(asked.Origins), err)
			}
			granted.Origins = append(granted.Origins, origin)
		}
	}
	granted.Adapters = map[string]adapter.Program{}
	for _, name := range slices.Sorted(maps.Keys(p.Grants.Adapters)) {
		program, err := p.program(p.Grants.Adapters[name])
		if err != nil {
			return err
		}
		if s.consents(p, config.GrantAdapter, name) {
			granted.Adapters[name] = program
		}
	}
	return nil
}

// program returns nil if the operator has named none.
func (p *Plugin) program(asked manifest.Adapter) (adapter.Program, error) {
	switch command := p.Values.GetString(asked.Command); {
	case !p.isSet(asked.Command):
		return nil, nil
	case !filepath.IsAbs(command):
		return nil, fmt.Errorf("%s: %q must be the absolute path of an executable", p.Flag(asked.Command), command)
	default:
		return append(adapter.Program{command}, stringsIn(p.Values.Get(asked.Arguments))...), nil
	}
}
