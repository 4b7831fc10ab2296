package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// defaultPack is this plugin, whose manifest has the phases of a project that names no pack.
const defaultPack = "methods"

// otherPacks returns the plugins that have phases of their own, by name.
func otherPacks(phases map[string][]string) (packs []Pack) {
	for _, name := range slices.Sorted(maps.Keys(phases)) {
		if name != defaultPack {
			packs = append(packs, Pack{name, phases[name]})
		}
	}
	return packs
}

// assignPhases gives a new project the phases of a pack, and the one that it starts in.
func assignPhases(call *sdk.Call, p *engagement.Project, packName, start string) error {
	phases, err := call.Contributions.Phases()
	if err != nil {
		return err
	}
	var others string
	for _, other := range otherPacks(phases) {
		others += fmt.Sprintf(" With pack %q, the phases are %s.", other.Pack, strings.Join(other.Phases, ", "))
	}
	if p.Phases = phases[cmp.Or(packName, defaultPack)]; len(p.Phases) == 0 {
		return sdk.Invalid("pack", "No mounted pack named %q has phases of its own. Leave it out for %s.%s", packName, strings.Join(phases[defaultPack], ", "), others)
	}
	if packName != defaultPack {
		p.Pack = packName
	}
	if p.StartPhase = cmp.Or(start, p.Phases[0]); !slices.Contains(p.Phases, p.StartPhase) {
		return sdk.Invalid("phase", "phase must be one of %s; got %q.%s", strings.Join(p.Phases, ", "), start, others)
	}
	return nil
}

// packAdvice says how a project's pack has changed since the project was put on it.
func packAdvice(call *sdk.Call, p engagement.Project) ([]string, error) {
	if p.Pack == "" {
		return nil, nil
	}
	phases, err := call.Contributions.Phases()
	if err != nil || slices.Equal(phases[p.Pack], p.Phases) {
		return nil, err
	}
	change := "is not mounted, or no longer has phases"
	if now := phases[p.Pack]; len(now) > 0 {
		change = "now has the phases " + strings.Join(now, ", ")
	}
	return []string{fmt.Sprintf("The pack %s %s. The project keeps those that it began with: %s.", p.Pack, change, strings.Join(p.Phases, ", "))}, nil
}

// checkPhases refuses a restored project that is in none of its phases, or whose phases go round.
func checkPhases(p engagement.Project) error {
	if distinct := slices.Compact(slices.Sorted(slices.Values(p.Phases))); len(distinct) != len(p.Phases) || !slices.Contains(p.Phases, p.StartPhase) {
		return sdk.Invalid("file", "The project's phases must differ, and include %q, which it is in. Nothing was restored.", p.StartPhase)
	}
	return nil
}
