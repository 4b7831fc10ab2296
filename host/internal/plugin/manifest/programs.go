package manifest

import (
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/contract"
)

// Browser names the setting that lists the origins which a plugin's pages may reach.
type Browser struct {
	Origins string `json:"origins"`
}

// Adapter names the settings that make up a program.
type Adapter struct {
	Command   string `json:"command"`
	Arguments string `json:"arguments,omitempty"`
}

// RunsPrograms reports whether the plugin asks for the browser or an adapter.
func (g Grants) RunsPrograms() bool { return g.Browser != nil || len(g.Adapters) > 0 }

// LeadsOutside reports whether a setting names a program, its arguments or an origin.
func (g Grants) LeadsOutside(setting string) bool {
	var settings []string
	if g.Browser != nil {
		settings = append(settings, g.Browser.Origins)
	}
	for _, adapter := range g.Adapters {
		settings = append(settings, adapter.Command, adapter.Arguments)
	}
	return slices.Contains(settings, setting)
}

func (v *vetter) programs() {
	if asked := v.Grants.Browser; asked != nil {
		v.operatorList("grants/browser/origins", asked.Origins)
	}
	for name, adapter := range v.Grants.Adapters {
		at := "grants/adapter/" + name
		v.operatorString(at+"/command", adapter.Command)
		if adapter.Arguments != "" {
			v.operatorList(at+"/arguments", adapter.Arguments)
		}
	}
}

// operatorList holds that only the operator can add to a list.
func (v *vetter) operatorList(at, name string) {
	setting := v.Settings[name]
	v.require(setting.OperatorOnly && setting.Default == nil && is(setting.Type, contract.List) && is(setting.Type.Item, contract.String),
		at, "%q must be an operatorOnly setting with no default that lists strings", name)
}
