package files

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

//go:embed consent.txt
var consent string

const (
	name = "files"
	// theLedger stands for the claims ledger among the files that a command creates.
	theLedger = "@ledger"
)

var (
	useRoot       = capability.Permission{Kind: "root", Verb: "read", Part: "files.roots.*.nearest"}
	createDotFile = capability.Permission{Kind: "create", Verb: "create", Part: "creates"}
	writeHidden   = capability.Permission{Kind: "write", Verb: "write in", AnyValue: true}
)

// Capability is reading and writing files. Every plugin has it, if only for the paths that a person gives to its commands.
var Capability = capability.Capability{
	Name: name, Consent: consent, Permissions: []capability.Permission{useRoot, createDotFile, writeHidden},
	Always: true, Vet: vet, Grant: grant,
}

// requested is grants.files in a manifest.
type requested struct {
	Read, ReadByCommands, Stat, Write, Shared []string
	Roots                                     map[string]struct {
		Setting, Nearest string
		Read, Stat       []string
	}
}

// NamesFolder reports whether a setting names a folder outside the root.
func NamesFolder(m *manifest.Manifest, setting string) bool {
	for _, root := range manifest.Requested[requested](m, name).Roots {
		if root.Setting == setting {
			return true
		}
	}
	return setting == m.PromptsFrom
}

func vet(v *manifest.Vetter) {
	asked := manifest.Requested[requested](v.Manifest, name)
	v.Globs("grants/files/read", asked.Read)
	v.Globs("grants/files/readByCommands", asked.ReadByCommands)
	v.Globs("grants/files/stat", asked.Stat)
	v.Globs("grants/files/shared", asked.Shared)
	v.Globs("grants/files/write", asked.Write)
	for _, folder := range asked.Write {
		if setting, isSetting := strings.CutPrefix(folder, "$"); isSetting {
			v.Require(v.Settings[setting].OperatorOnly, "grants/files/write", "the setting %q must be operatorOnly", setting)
		} else {
			v.Require(isSubfolder(folder) && !confine.NamesDotFile(folder), "grants/files/write",
				"%q must be a folder below the root, not a dot-folder or a glob", folder)
		}
	}
	for rootName, root := range asked.Roots {
		at := "grants/files/roots/" + rootName
		if root.Nearest == "" {
			v.OperatorString(at, root.Setting)
		} else {
			v.Require(root.Setting == "" && fs.ValidPath(root.Nearest), at, "nearest must be a relative path, and excludes setting")
		}
		v.Globs(at, slices.Concat(root.Read, root.Stat))
	}
}

func isSubfolder(folder string) bool {
	return confine.Literal(folder) == folder && path.Clean(folder) != "."
}

// Grant is the files that a plugin may touch, as globs with its settings filled in.
type Grant struct {
	Read  []string        `json:"read,omitempty"`
	Stat  []string        `json:"stat,omitempty"`
	Write []string        `json:"write,omitempty"`
	Roots map[string]Root `json:"roots,omitempty"`
	// ReadByCommands adds to Read while a command runs.
	ReadByCommands []string `json:"readByCommands,omitempty"`
	// Shared, unless it is nil, is all of the root that a remote caller can read.
	Shared []string `json:"shared,omitzero"`
	// Creates lists, by command, the files that it may make where a person points it.
	Creates map[string][]string `json:"creates,omitempty"`

	createsLedger bool // set only for one command, which can replace no file
}

// Root is a folder outside the served root. Dir is empty if the operator named none.
type Root struct {
	Dir     string   `json:"dir"`
	Nearest string   `json:"nearest,omitempty"` // if set, it finds the folder at each call
	Read    []string `json:"read"`
	Stat    []string `json:"stat,omitempty"`
}

func grant(r *capability.Request) (_ capability.Grant, err error) {
	asked := manifest.Requested[requested](r.Plugin, name)
	g := Grant{Read: asked.Read, ReadByCommands: asked.ReadByCommands, Stat: asked.Stat, Roots: map[string]Root{}, Creates: creatable(r)}
	if g.Write, err = writable(r, asked.Write); err != nil {
		return nil, err
	}
	for _, rootName := range slices.Sorted(maps.Keys(asked.Roots)) {
		wanted := asked.Roots[rootName]
		if wanted.Nearest != "" && !r.Ask(useRoot, rootName) {
			continue
		}
		root := Root{r.Values.GetString(wanted.Setting), wanted.Nearest, wanted.Read, wanted.Stat}
		if root.Dir != "" {
			root.Dir, err = filepath.Abs(root.Dir)
		}
		if err = errors.Join(err, r.Fill(&root.Read, &root.Stat)); err != nil {
			return nil, err
		}
		g.Roots[rootName] = root
	}
	err = r.Fill(&g.Read, &g.ReadByCommands, &g.Stat, &asked.Shared)
	if r.Plugin.Grants[name].Get("shared") != nil {
		g.Shared = append([]string{}, asked.Shared...)
	}
	return g, err
}

// writable returns the globs of what a plugin may write. The root itself and dot-folders hold files that other
// programs execute, so a dot-folder needs a setting whose default is one, and the operator's permission.
func writable(r *capability.Request, asked []string) (globs []string, err error) {
	for _, written := range asked {
		setting, _, isSetting := manifest.CutSetting(written)
		if rel, inside := confine.Under(r.Config.Root, r.Values.GetString(setting)); isSetting && inside {
			r.Values.Set(setting, jsontree.NewString(rel))
		}
		mayHide := isSetting && slices.ContainsFunc(r.Plugin.Settings[setting].Default.Strings(), func(folder string) bool {
			return folder != "" && confine.NamesDotFile(folder)
		})
		folders := []string{written}
		if err := r.Fill(&folders); err != nil {
			return nil, err
		}
		for _, folder := range folders {
			hidden := confine.NamesDotFile(folder)
			if !isSubfolder(folder) || hidden && (!mayHide || folder != r.Values.GetString(setting) || !r.Ask(writeHidden, folder)) {
				return nil, fmt.Errorf("%s: %s cannot write in %q", r.Plugin.At("grants", "files", "write"), r.Plugin.Name, folder)
			}
			if !r.Config.ReadOnly {
				globs = append(globs, path.Join(folder, "**", "*"))
			}
		}
	}
	return globs, nil
}

// creatable leaves to the operator the dot-files that commands would make, since other programs execute some,
// and the ledger, whose claims the host vouches for.
func creatable(r *capability.Request) map[string][]string {
	allowed := map[string][]string{}
	for _, command := range slices.Sorted(maps.Keys(r.Plugin.Commands)) {
		for _, file := range r.Plugin.Commands[command].Creates {
			if setting, ok := strings.CutPrefix(file, "$"); ok && !slices.Contains(r.Plugin.Commands[command].Root, setting) {
				file = path.Clean(r.Values.GetString(setting))
			}
			if !confine.NamesDotFile(file) && file != theLedger || r.Ask(createDotFile, file) {
				allowed[command] = append(allowed[command], file)
			}
		}
	}
	return allowed
}
