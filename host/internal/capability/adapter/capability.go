package adapter

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

//go:embed consent.txt
var consent string

const name = "adapter"

var runAdapter = capability.Permission{Kind: name, Verb: "run the adapter", Part: "adapter.*.command"}

// Capability is running programs that the operator names.
var Capability = capability.Capability{
	Name: name, Consent: consent, Permissions: []capability.Permission{runAdapter}, RunsPrograms: true, Vet: vet, Grant: grant,
}

// requested is grants.adapter in a manifest: for each adapter, the settings that make up its program.
type requested map[string]struct{ Command, Arguments string }

func vet(v *manifest.Vetter) {
	for adapter, settings := range manifest.Requested[requested](v.Manifest, name) {
		at := "grants/adapter/" + adapter
		v.OperatorString(at+"/command", settings.Command)
		if settings.Arguments != "" {
			v.OperatorList(at+"/arguments", settings.Arguments)
		}
	}
}

// Grant holds a plugin's adapters, with nil for one whose program the operator has not named.
type Grant struct {
	Programs map[string]Program `json:"adapter"`
}

func grant(r *capability.Request) (capability.Grant, error) {
	g, asked := Grant{map[string]Program{}}, manifest.Requested[requested](r.Plugin, name)
	for _, adapter := range slices.Sorted(maps.Keys(asked)) {
		var program Program
		settings := asked[adapter]
		if command := r.Values.GetString(settings.Command); filepath.IsAbs(command) {
			program = append(Program{command}, r.Values.Get(settings.Arguments).Strings()...)
		} else if strings.TrimSpace(command) != "" {
			return nil, config.ChoiceError{Err: fmt.Errorf("%s: %q must be the absolute path of an executable", r.Plugin.Flag(settings.Command), command)}
		}
		if r.Ask(runAdapter, adapter) {
			g.Programs[adapter] = program
		}
	}
	if len(g.Programs) == 0 {
		return nil, nil
	}
	return g, nil
}

// OpenWorld reports whether any program is named.
func (g Grant) OpenWorld() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(g.Programs)), func(program Program) bool { return program != nil })
}

// Open implements capability.Grant.
func (g Grant) Open(env *capability.Env) capability.Provider {
	return capability.Provider{
		Name: name, Root: "@scratch", Prepare: capability.WaitForPrograms, Diagnose: g.diagnose,
		Begin: func(call *capability.Call) capability.Session {
			if call.Writes.ReadOnly { // a program can do anything
				return nil
			}
			return &Session{Programs: g.Programs, Root: env.Root.Dir(), Acted: &call.Acted}
		},
	}
}

func (g Grant) diagnose(_ context.Context, r *capability.Report) {
	for _, adapter := range slices.Sorted(maps.Keys(g.Programs)) {
		program := g.Programs[adapter]
		r.Add("may run", adapter+": "+cmp.Or(strings.Join(program, " "), "not set"))
		if program == nil {
			continue
		}
		if _, err := exec.LookPath(program[0]); err != nil {
			r.Problems = append(r.Problems, fmt.Sprintf("The adapter %s is not an executable file.", program[0]))
		}
	}
}
