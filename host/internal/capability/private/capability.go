// Package private lets a plugin keep files from every other plugin: folders that it writes in, and files that its records name.
//
// The records are the truth. A List holds what has been found in them, in a file beside
// the store, so that it also binds a server that is read-only or has not mounted the plugin.
package private

import (
	"cmp"
	"context"
	_ "embed"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

//go:embed consent.txt
var consent string

const name = "private"

// Capability is keeping files private. It has no host functions.
var Capability = capability.Capability{Name: name, Consent: consent, Vet: vet, Grant: capability.Switch(name, open)}

// requested is grants.private in a manifest.
type requested struct {
	Folders []string
	Files   []rule
}

func vet(v *manifest.Vetter) {
	asked := manifest.Requested[requested](v.Manifest, name)
	for _, folder := range asked.Folders {
		v.Require(slices.Contains(v.Grants["files"].Get("write").Strings(), folder), "grants/private/folders", "%q is not in grants.files.write", folder)
	}
	for i, r := range asked.Files {
		at := "grants/private/files/" + strconv.Itoa(i)
		c, declared := v.Collections[r.Collection]
		v.Require(declared && c.Record.Field(r.Path) != nil && c.Record.Field(r.Path).Shape.Type == contract.String,
			at, "%q is not a string in the records of a collection %q of this plugin's", r.Path, r.Collection)
		if r.When == nil {
			continue
		}
		for _, field := range append(slices.Sorted(maps.Keys(r.When.Where)), r.When.Has) {
			v.Require(slices.Contains(v.Collections[r.When.Collection].Indexes, field),
				at+"/when", "%q is not among the indexes of a collection %q of this plugin's", field, r.When.Collection)
		}
	}
}

func open(env *capability.Env) capability.Provider {
	return capability.Provider{
		Name: name,
		Diagnose: func(_ context.Context, r *capability.Report) {
			kept := Folders(env.Plugin, env.Values)
			if len(manifest.Requested[requested](env.Plugin, name).Files) > 0 {
				kept = append(kept, "some files that its records name")
			}
			r.Add("private", kept...)
		},
	}
}

// Folders returns those that a plugin keeps private. One that is not mounted has no values, and keeps its default ones.
func Folders(m *manifest.Manifest, values *jsontree.Value) (folders []string) {
	for _, folder := range manifest.Requested[requested](m, name).Folders {
		if setting, _, ok := manifest.CutSetting(folder); ok {
			folders = append(folders, cmp.Or(values.Get(setting), m.Settings[setting].Default).Strings()...)
		} else {
			folders = append(folders, folder)
		}
	}
	return folders
}

// IgnoreInGit gives a private folder a .gitignore, unless it has one, before a file is written in it.
func IgnoreInGit(env *capability.Env, file string) error {
	for _, folder := range Folders(env.Plugin, env.Values) {
		if !strings.HasPrefix(file, path.Clean(folder)+"/") {
			continue
		}
		ignore := path.Join(folder, ".gitignore")
		view := env.Root.View(confine.Grant{Include: []string{confine.Literal(ignore)}})
		if _, err := view.Stat(ignore); fault.Is(err, fault.NotFound) {
			return view.Write(ignore, []byte("*\n"))
		}
	}
	return nil
}
