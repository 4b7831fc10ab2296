package mount

import (
	"fmt"
	"maps"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/capability/network"
)

// shortestSecret keeps the blanking of a secret from damaging ordinary text.
const shortestSecret = 8

// Outside is what only the operator can give a plugin beyond the root.
type Outside struct {
	Hosts []string `json:"hosts,omitempty"`
	// Variables names those that it reads, and those that are sent for it as secrets.
	Variables []string `json:"variables,omitempty"`
	// Questions lists what a bare module may ask the client.
	Questions []string `json:"questions,omitempty"`

	Allowed []network.Host  `json:"-"`
	Secrets network.Secrets `json:"-"`
	// Config is what a bare module reads as Extism's configuration.
	Config map[string]string `json:"-"`

	Programs
}

// OpenWorld reports whether the plugin can reach beyond this server.
func (p *Plugin) OpenWorld() bool { return len(p.Granted.Hosts) > 0 || p.Granted.leave() }

// Repeatable reports whether reading from the plugin is sure to have no effect.
func (p *Plugin) Repeatable() bool { return !p.Bare && len(p.Granted.Hosts) == 0 }

// given returns the values of one kind of --grant for a plugin.
func (s *Surface) given(p *Plugin, kind string) (values []string) {
	for _, g := range s.Config.Grants {
		if g.Plugin == p.Name && g.Kind == kind && !slices.Contains(values, g.Value) {
			values = append(values, g.Value)
		}
	}
	return values
}

func (s *Surface) grantOutside(p *Plugin, getenv func(string) string) error {
	if err := s.grantPrograms(p, getenv); err != nil {
		return ChoiceError{err}
	}
	o, asked := &p.Granted.Outside, p.Grants.HTTP
	if asked == nil && !p.Bare {
		return nil
	}
	o.Hosts = s.given(p, config.GrantHTTP)
	for _, written := range o.Hosts {
		host, err := network.ParseHost(written)
		if err != nil {
			return ChoiceError{fmt.Errorf("--grant %s:http: %w", p.Name, err)}
		}
		o.Allowed = append(o.Allowed, host)
	}
	if p.Bare {
		s.grantBare(p, getenv)
		return nil
	}
	for _, host := range asked.Hosts {
		s.consents(p, config.GrantHTTP, host) // for its note
	}
	for _, name := range slices.Sorted(maps.Keys(asked.Secrets)) {
		declared := asked.Secrets[name]
		host, _ := network.ParseHost(declared.Host) // the manifest was vetted
		if s.consents(p, config.GrantSecret, name) {
			s.addSecret(p, network.Secret{Name: name, Value: getenv(name), Host: host, Header: declared.Header, Prefix: declared.Prefix})
		}
	}
	return nil
}

func (s *Surface) grantBare(p *Plugin, getenv func(string) string) {
	o := &p.Granted.Outside
	o.Questions, o.Variables, o.Config = s.given(p, config.GrantClient), s.given(p, config.GrantEnv), map[string]string{}
	for _, name := range s.given(p, config.GrantSecret) {
		s.addSecret(p, network.Secret{Name: name, Value: getenv(name)})
	}
	for _, name := range o.Variables {
		o.Config[name] = getenv(name)
	}
}

func (s *Surface) addSecret(p *Plugin, secret network.Secret) {
	if len(secret.Value) < shortestSecret {
		s.notef("%s goes without its secret: $%s is not set, or has fewer than %d characters", p.Name, secret.Name, shortestSecret)
		return
	}
	o := &p.Granted.Outside
	o.Secrets, o.Variables = append(o.Secrets, secret), append(o.Variables, secret.Name)
}
