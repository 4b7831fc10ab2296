package browser

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser/npm"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

//go:embed consent.txt
var consent string

const name = "browser"

var useBrowser = capability.Permission{Kind: name, Verb: "use a browser", Part: "browser.origins", NoValue: true}

// Capability is Chromium, held to this machine and the origins that the operator allows.
var Capability = capability.Capability{
	Name: name, Consent: consent, Permissions: []capability.Permission{useBrowser}, RunsPrograms: true, Vet: vet, Grant: grant,
}

// originsSetting returns the name of the setting that lists the origins.
func originsSetting(m *manifest.Manifest) string { return m.Grants[name].GetString("origins") }

func vet(v *manifest.Vetter) { v.OperatorList("grants/browser/origins", originsSetting(v.Manifest)) }

// Grant is the browser, and the origins beyond this machine that its pages may reach.
type Grant struct {
	Browser bool    `json:"browser"`
	Origins Origins `json:"origins,omitempty"`

	executable string // empty to have it looked for
}

func grant(r *capability.Request) (capability.Grant, error) {
	if !r.Ask(useBrowser, "") {
		return nil, nil
	}
	g, setting := Grant{Browser: true, executable: r.Getenv(Variable)}, originsSetting(r.Plugin)
	for _, written := range r.Values.Get(setting).Strings() {
		origin, err := ParseOrigin(written)
		if err != nil {
			return nil, config.ChoiceError{Err: fmt.Errorf("%s: %w", r.Plugin.Flag(setting), err)}
		}
		g.Origins = append(g.Origins, origin)
	}
	return g, nil
}

// OpenWorld reports whether pages can leave this machine.
func (g Grant) OpenWorld() bool { return len(g.Origins) > 0 }

// Open implements capability.Grant.
func (g Grant) Open(env *capability.Env) capability.Provider {
	chromium, packages := New(g.executable), npm.In(env.Config.Cache, env.Plugin.Setup.NPM)
	return capability.Provider{
		Name: name, Prepare: capability.WaitForPrograms, Close: chromium.Close,
		Begin: func(call *capability.Call) capability.Session {
			if call.Writes.ReadOnly { // a page can do anything
				return nil
			}
			return &Session{Chromium: chromium, Origins: g.Origins, Packages: packages, Files: files.Of(call), Acted: &call.Acted}
		},
		Diagnose: func(_ context.Context, r *capability.Report) {
			reach := []string{"this machine"}
			for _, origin := range g.Origins {
				reach = append(reach, fmt.Sprint(origin))
			}
			r.Add("may browse", reach...)
			if found := Find(g.executable); !found.Ready {
				r.Problems = append(r.Problems, found.Advice())
			}
			if err := packages.Check(); err != nil {
				r.Problems = append(r.Problems, err.Error())
			}
		},
	}
}
