package corpus

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// diagnose reads every document, since only that shows which cannot be read.
func (g Grant) diagnose(ctx context.Context, c *Corpus, env *capability.Env, r *capability.Report) {
	if len(g.Files.Include) == 0 || c.hold(ctx) != nil {
		return
	}
	defer c.release()
	if err := c.refresh(ctx); err != nil {
		r.Problems = append(r.Problems, err.Error())
		return
	}
	r.Documents = len(c.now.documents)
	places := slices.Concat(g.Files.Include, c.folders())
	places[len(places)-1] += fmt.Sprintf(" (files: %d)", r.Documents)
	r.Add("may search", places...)
	r.Add("  but not", g.Files.Exclude...)
	if g.follows(env.Plugin) {
		return // the other plugin's report says the rest
	}
	if len(c.entries) == 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%s finds no documents. Check --root%s.", env.Plugin.Name, env.OrSet()))
	}
	note := func(verb string, places []abi.Skipped, limit int) {
		named, count := firstOf(places, limit)
		for _, s := range named {
			r.Notes = append(r.Notes, fmt.Sprintf("%s %s %s: %s", env.Plugin.Name, verb, s.Path, s.Reason))
		}
		if count > limit {
			r.Notes = append(r.Notes, fmt.Sprintf("%s %s %d more.", env.Plugin.Name, verb, count-limit))
		}
	}
	note("cannot read", c.now.skipped, maxNamed)
	note("leaves out", c.omitted, maxNamed/2)
}

func (g Grant) follows(m *manifest.Manifest) bool {
	return g.discovery != nil && m.Settings[g.discovery.ReplacedBy].Follows != ""
}

// EmptyNote says what to check if a plugin's corpus has no files, and is otherwise empty.
// It runs as the server starts, so it looks no further than the first file, and not at all through a large repository.
func (g Grant) EmptyNote(ctx context.Context, root *confine.Root, m *manifest.Manifest) string {
	const maxFolders = 50
	if !m.Grants.Has(name) {
		return ""
	}
	if _, err := g.View(root).Walk(ctx, 0); err != nil {
		return ""
	}
	if f := g.finder(root); f != nil {
		view, err := f.find(ctx, nil, maxFolders)
		if err != nil || !f.layout.Complete && !f.replaced || slices.ContainsFunc(f.layout.Files, view.Allows) {
			return ""
		}
	}
	flags := []string{"--root"}
	for _, glob := range manifest.Requested[confine.Grant](m, name).Include {
		if setting, _, ok := manifest.CutSetting(glob); ok {
			flags = append(flags, m.Flag(setting))
		}
	}
	return fmt.Sprintf("%s: no file matches %s. Check %s.", m.Name, strings.Join(g.Files.Include, ", "), strings.Join(flags, " and "))
}
