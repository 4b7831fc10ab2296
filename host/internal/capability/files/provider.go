package files

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/landlock"
)

// Views returns what the grant allows under a root.
func (g Grant) Views(env *capability.Env) Views {
	views := viewsOf(env.Root, g.Read, g.Stat)
	// A plugin that could rewrite the ledger could drop the limitations, and one that could rewrite a manifest could widen its grants.
	c := env.Config
	protected, files := []string{}, c.PluginPaths
	if g.createsLedger {
		g.Write = append(slices.Clip(g.Write), confine.Literal(c.Ledger))
	} else {
		protected = append(protected, "/"+confine.Literal(c.Ledger)) // by its own name too, should it be a link
		files = append(slices.Clip(files), filepath.Join(c.Root, c.Ledger))
	}
	for _, file := range files {
		file, _ = filepath.Abs(file)
		if within, inside := confine.Within(env.Root.Dir(), file); inside && within != "." {
			protected = append(protected, "/"+confine.Literal(within))
		}
	}
	views.Write = env.Root.View(confine.Grant{Include: g.Write, Exclude: protected})
	return views
}

// ForCommand returns the grant as it is in a folder that a person gave to a command.
func (g Grant) ForCommand(command string, arguments *jsontree.Value) Grant {
	g.Write = nil
	for _, file := range g.Creates[command] {
		if file == theLedger {
			g.createsLedger = true
			continue
		}
		if field, given := strings.CutPrefix(file, "$"); given {
			file = filepath.Base(arguments.GetString(field))
		}
		g.Write = append(g.Write, confine.Literal(file))
	}
	g.Stat = slices.Concat(g.Stat, g.Write)
	return g
}

func viewsOf(root *confine.Root, read, stat []string) Views {
	return Views{Read: root.View(confine.Grant{Include: read}), Stat: root.View(confine.Grant{Include: slices.Concat(read, stat)})}
}

// provider is a Grant that is open on a root.
type provider struct {
	Grant
	env    *capability.Env
	views  Views
	hashes *hashCache
}

// Open implements capability.Grant.
func (g Grant) Open(env *capability.Env) capability.Provider {
	p := &provider{g, env, g.Views(env), newHashCache()}
	return capability.Provider{Name: name, Shared: true, Begin: p.begin, Diagnose: p.diagnose, Places: p.addPlaces}
}

// Of returns a call's files.
func Of(call *capability.Call) *Session { return call.Session(name).(*Session) }

func (p *provider) begin(call *capability.Call) capability.Session {
	c := &Session{Views: p.views, provider: p, call: call}
	if call.Command != nil && p.ReadByCommands != nil {
		more := viewsOf(p.env.Root, slices.Concat(p.Read, p.ReadByCommands), p.Stat)
		c.Read, c.Stat = more.Read, more.Stat
	}
	if c.named = c.Stat; call.Caller.Remote && p.Shared != nil {
		c.Read, c.Stat = c.Read.Only(p.Shared), c.Stat.Only(p.Shared)
	}
	// The root is the operator's, so what is written for anyone else goes to their store.
	c.local = !p.env.Config.Hosted && !call.Caller.Remote && call.Caller.Tenant == ""
	// A token with no tenant shares a local caller's records, so a plugin that has records must see the files behind them.
	if (!c.local || call.UsesStore && p.env.Plugin.UsesStore()) && call.Tx != nil && !p.env.Borrowed {
		c.Tenant = &TenantFiles{Tx: call.HostTx(), QuotaMiB: p.env.Config.Limits.FilesMiB}
	}
	return c
}

func (p *provider) addPlaces(places *landlock.Places) {
	for _, root := range p.Roots {
		places.Read = append(places.Read, root.find(p.env.Root.Dir()))
	}
}

func (p *provider) diagnose(_ context.Context, r *capability.Report) {
	r.Add("may read", p.Read...)
	r.Add("by command", p.ReadByCommands...)
	r.Add("may list", p.Stat...)
	r.Add("may write", p.Write...)
	if p.Shared != nil {
		r.Add("remotely", append([]string{"only the caller's uploads"}, p.Shared...)...)
	}
	var missing []string
	for _, glob := range p.Read {
		if _, err := p.views.Read.Stat(glob); confine.Literal(glob) == glob && fault.Is(err, fault.NotFound) {
			missing = append(missing, glob)
		}
	}
	for _, rootName := range slices.Sorted(maps.Keys(p.Roots)) {
		root := p.Roots[rootName]
		if root.Nearest != "" {
			r.Add("extra root", rootName+": the nearest folder with "+root.Nearest)
		} else {
			r.Add("extra root", rootName+": "+cmp.Or(root.Dir, "not set"))
		}
		if _, err := os.Stat(root.Dir); root.Dir != "" && err != nil {
			missing = append(missing, root.Dir)
		}
	}
	for _, command := range slices.Sorted(maps.Keys(p.Creates)) {
		r.Add("may create", strings.Join(p.Creates[command], ", ")+" (by "+command+")")
	}
	for _, file := range missing {
		r.Notes = append(r.Notes, fmt.Sprintf("%s reads %s, which does not exist. Add it%s.", p.env.Plugin.Name, file, p.env.OrSet()))
	}
}
