package corpus

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

//go:embed consent.txt
var consent string

const name = "corpus"

// Capability is documents that the host parses and ranks for a plugin.
var Capability = capability.Capability{Name: name, Consent: consent, Settings: settings, Vet: vet, Grant: grant}

// Grant is the files of a plugin's corpus.
type Grant struct {
	Files   confine.Grant `json:"corpus"`
	Options Options       `json:"-"`
}

func vet(v *manifest.Vetter) {
	asked := manifest.Requested[confine.Grant](v.Manifest, name)
	v.Globs("grants/corpus/include", asked.Include)
	v.Globs("grants/corpus/exclude", asked.Exclude)
}

func grant(r *capability.Request) (capability.Grant, error) {
	options, err := newOptions(r)
	if err != nil {
		return nil, err
	}
	g := Grant{manifest.Requested[confine.Grant](r.Plugin, name), options}
	err = r.Fill(&g.Files.Include, &g.Files.Exclude)
	return g, err
}

// View returns the granted files under a root.
func (g Grant) View(root *confine.Root) confine.View { return root.View(g.Files) }

// Open implements capability.Grant.
func (g Grant) Open(env *capability.Env) capability.Provider {
	view := g.View(env.Root)
	c := New(view, g.Options, env.Root.Watch(), Cache{Dir: env.Config.Derived, Owner: env.Plugin.Name, Digest: env.Digest})
	return capability.Provider{
		Name: name, Root: "@corpus",
		Begin: func(call *capability.Call) capability.Session {
			return session{c.Funcs(call.Caller.Tenant), g.Options, view}
		},
		Diagnose: func(ctx context.Context, r *capability.Report) { g.diagnose(ctx, env, r) },
	}
}

type session struct {
	capability.Set
	Options
	view confine.View
}

func (s session) View() (confine.View, error) { return s.view, nil }

func (g Grant) diagnose(ctx context.Context, env *capability.Env, r *capability.Report) {
	if len(g.Files.Include) == 0 {
		return
	}
	const maxCounted = 1_000_000
	documents, _ := g.View(env.Root).Walk(ctx, maxCounted)
	r.Documents = len(documents)
	globs := slices.Clone(g.Files.Include)
	globs[len(globs)-1] += fmt.Sprintf(" (files: %d)", r.Documents)
	r.Add("may search", globs...)
	r.Add("  but not", g.Files.Exclude...)
	if r.Documents == 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%s finds no documents. Check --root%s.", env.Plugin.Name, env.OrSet()))
	}
}

// EmptyNote says what to check if a plugin's corpus has no files, and is otherwise empty. It looks no further than the first.
func (g Grant) EmptyNote(ctx context.Context, root *confine.Root, m *manifest.Manifest) string {
	if !m.Grants.Has(name) {
		return ""
	}
	if _, err := g.View(root).Walk(ctx, 0); err != nil {
		return ""
	}
	flags := []string{"--root"}
	for _, glob := range manifest.Requested[confine.Grant](m, name).Include {
		if setting, _, ok := manifest.CutSetting(glob); ok {
			flags = append(flags, m.Flag(setting))
		}
	}
	return fmt.Sprintf("%s: no file matches %s. Check %s.", m.Name, strings.Join(g.Files.Include, ", "), strings.Join(flags, " and "))
}
