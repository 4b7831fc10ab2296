package manifest

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/capability/network"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// Grants is #Grants: what the plugin asks for, before settings are filled in.
type Grants struct {
	Files struct {
		Read  []string             `json:"read,omitempty"`
		Stat  []string             `json:"stat,omitempty"`
		Write []string             `json:"write,omitempty"`
		Roots map[string]ExtraRoot `json:"roots,omitempty"`
	} `json:"files,omitzero"`
	Corpus struct {
		Include   []string `json:"include,omitempty"`
		Exclude   []string `json:"exclude,omitempty"`
		Gitignore bool     `json:"gitignore,omitempty"`
	} `json:"corpus,omitzero"`
	Store struct {
		Read []string `json:"read,omitempty"`
	} `json:"store,omitzero"`
	Git           bool  `json:"git,omitempty"`
	Ledger        bool  `json:"ledger,omitempty"`
	Contributions bool  `json:"contributions,omitempty"`
	Client        bool  `json:"client,omitempty"`
	Approval      bool  `json:"approval,omitempty"`
	HTTP          *HTTP `json:"http,omitempty"`

	Browser  *Browser           `json:"browser,omitempty"`
	Adapters map[string]Adapter `json:"adapter,omitempty"`
}

// HTTP is the hosts that a plugin asks to reach.
type HTTP struct {
	Hosts   []string          `json:"hosts"`
	Secrets map[string]Secret `json:"secrets,omitempty"`
}

// Secret says where the host sends the value of a variable.
type Secret struct {
	Host   string `json:"host"`
	Header string `json:"header"`
	Prefix string `json:"prefix,omitempty"`
}

// ExtraRoot is a folder outside the root that the operator may name or allow.
type ExtraRoot struct {
	Setting string   `json:"setting,omitempty"`
	Nearest string   `json:"nearest,omitempty"`
	Read    []string `json:"read"`
	Stat    []string `json:"stat,omitempty"`
}

func (v *vetter) grants() {
	files := v.Grants.Files
	v.globs("grants/files/read", files.Read)
	v.globs("grants/files/stat", files.Stat)
	v.globs("grants/files/write", files.Write)
	v.globs("grants/corpus/include", v.Grants.Corpus.Include)
	v.globs("grants/corpus/exclude", v.Grants.Corpus.Exclude)
	if asked := v.Grants.HTTP; asked != nil {
		for _, host := range asked.Hosts {
			_, err := network.ParseHost(host)
			v.require(err == nil, "grants/http/hosts", "%v", err)
		}
		for name, secret := range asked.Secrets {
			v.require(slices.Contains(asked.Hosts, secret.Host), "grants/http/secrets/"+name, "%q is not among the hosts", secret.Host)
		}
	}
	for _, folder := range files.Write {
		if name, isSetting := strings.CutPrefix(folder, "$"); isSetting {
			v.require(v.Settings[name].OperatorOnly, "grants/files/write", "the setting %q must be operatorOnly", name)
		} else {
			v.require(WritableFolder(folder), "grants/files/write", "%q must be a folder below the root, not a dot-folder or a glob", folder)
		}
	}
	for name, root := range files.Roots {
		at := "grants/files/roots/" + name
		if root.Nearest == "" {
			v.operatorString(at, root.Setting)
		} else {
			v.require(root.Setting == "" && fs.ValidPath(root.Nearest), at, "nearest must be a relative path, and excludes setting")
		}
		v.globs(at, slices.Concat(root.Read, root.Stat))
	}
	if v.PromptsFrom != "" {
		v.operatorString("promptsFrom", v.PromptsFrom)
	}
}

// operatorString holds that only the operator can name something outside the root.
func (v *vetter) operatorString(at, name string) {
	setting := v.Settings[name]
	v.require(setting.OperatorOnly && setting.Default == nil && is(setting.Type, contract.String),
		at, "%q must be an operatorOnly string setting with no default", name)
}

// WritableFolder reports whether a plugin can be granted writes in a folder.
// The root itself and dot-folders hold files that other programs execute.
func WritableFolder(folder string) bool {
	return !confine.NamesDotFile(folder) && confine.Literal(folder) == folder && path.Clean(folder) != "."
}

func (v *vetter) globs(at string, globs []string) {
	for _, glob := range globs {
		if name, _, isSetting := CutSetting(glob); isSetting {
			shape := v.Settings[name].Type
			v.require(is(shape, contract.String) || is(shape, contract.List) && is(shape.Item, contract.String),
				at, "%q is not a setting that holds a string or a list of them", name)
		}
		err := confine.CheckGlob(glob)
		v.require(err == nil, at, "%v", err)
		v.require(!alternatives.MatchString(glob), at, "%q has {a,b}, which a glob here does not; write one glob for each", glob)
		v.require(!strings.HasSuffix(glob, "/") || !strings.HasSuffix(at, "/read"), at, "%q matches no file; for all that the folder holds, write %q", glob, glob+"**")
	}
}

var alternatives = regexp.MustCompile(`\{.*,.*\}`)

// CutSetting splits "$name" or "$name/below".
func CutSetting(glob string) (name, below string, isSetting bool) {
	glob, isSetting = strings.CutPrefix(glob, "$")
	name, below, _ = strings.Cut(glob, "/")
	return name, below, isSetting
}
