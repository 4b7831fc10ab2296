// Package contributions gives a plugin the methods, phases and checks that mounted plugins offer.
package contributions

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// Catalogue is everything that is contributed. It is safe for concurrent use.
type Catalogue struct {
	methods map[string]func() (method, error)
	phases  map[string][]string // by plugin
	checks  []check
}

type method struct {
	manifest.Method
	shown json.RawMessage
}

type check struct {
	ID string `json:"id"` // "plugin.check"
	manifest.Check
}

// New gathers the contributions of the given plugins.
func New(plugins []*manifest.Manifest) *Catalogue {
	c := &Catalogue{methods: map[string]func() (method, error){}, phases: map[string][]string{}}
	for _, p := range plugins {
		if len(p.Contributes.Phases) > 0 {
			c.phases[p.Name] = p.Contributes.Phases
		}
		for id, data := range p.Contributes.Methods {
			c.methods[id] = sync.OnceValues(func() (method, error) { return parseMethod(id, p.Name, data) })
		}
		for _, name := range slices.Sorted(maps.Keys(p.Contributes.Checks)) {
			c.checks = append(c.checks, check{p.Name + "." + name, p.Contributes.Checks[name]})
		}
	}
	return c
}

// parseMethod keeps a method's rules for the host, and shows plugins only their messages.
func parseMethod(id, plugin string, data []byte) (method, error) {
	parsed, err := manifest.ParseMethod(data)
	if err != nil {
		return method{}, err
	}
	shown, err := jsontree.Parse(data)
	if err != nil {
		return method{}, err
	}
	rules := jsontree.NewList()
	for _, rule := range parsed.Acceptance {
		rules.Items = append(rules.Items, jsontree.NewObject().Set("id", jsontree.NewString(rule.ID)).Set("message", jsontree.NewString(rule.Message)))
	}
	digest := sha256.Sum256(shown.Get("acceptance").JSON())
	shown.Set("rulesDigest", jsontree.NewString(hex.EncodeToString(digest[:8])))
	shown.Set("id", jsontree.NewString(id)).Set("plugin", jsontree.NewString(plugin)).Set("acceptance", rules)
	return method{parsed, shown.JSON()}, nil
}

// Runner runs a plugin's check on an input, read-only.
type Runner func(ctx context.Context, plugin, check string, input *jsontree.Value) (*jsontree.Value, error)

// Funcs returns the host functions.
func (c *Catalogue) Funcs(run Runner) capability.Set {
	return capability.Set{
		"contributions_methods": capability.Typed(c.listMethods),
		"contributions_method":  capability.Typed(c.getMethod),
		"contributions_accept":  capability.Typed(c.accept),
		"contributions_phases": capability.Typed(func(context.Context, capability.Nothing) (map[string][]string, error) {
			return c.phases, nil
		}),
		"contributions_checks": capability.Typed(func(context.Context, capability.Nothing) ([]check, error) {
			return c.checks, nil
		}),
		"contributions_run": capability.Typed(func(ctx context.Context, r request) (*jsontree.Value, error) {
			if !slices.ContainsFunc(c.checks, func(known check) bool { return known.ID == r.ID }) || r.Input == nil {
				return nil, fault.Missing("check", r.ID, "There is no check %.100q, or it was given no input.", r.ID)
			}
			plugin, name, _ := strings.Cut(r.ID, ".")
			return run(ctx, plugin, name, r.Input)
		}),
	}
}

type request struct {
	ID    string          `json:"id"`
	Input *jsontree.Value `json:"input"`
}

func (c *Catalogue) method(id string) (method, error) {
	if load, ok := c.methods[id]; ok {
		return load()
	}
	known := slices.Sorted(maps.Keys(c.methods))
	if len(known) == 0 {
		return method{}, fault.Missing("method", id, "There is no method %.100q: no mounted plugin contributes any.", id)
	}
	return method{}, fault.Missing("method", id, "There is no method %.100q. The methods are %s.%s", id, strings.Join(known, ", "), fault.Suggest(id, known))
}

func (c *Catalogue) getMethod(_ context.Context, r request) (json.RawMessage, error) {
	m, err := c.method(r.ID)
	return m.shown, err
}

func (c *Catalogue) listMethods(context.Context, capability.Nothing) ([]json.RawMessage, error) {
	all := []json.RawMessage{}
	for _, id := range slices.Sorted(maps.Keys(c.methods)) {
		m, err := c.method(id)
		if err != nil {
			return all, err
		}
		all = append(all, m.shown)
	}
	return all, nil
}
