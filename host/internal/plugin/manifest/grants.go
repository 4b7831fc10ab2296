package manifest

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// Grants is #Grants: what the plugin asks of each capability, by name. The capability knows its type.
type Grants map[string]*jsontree.Value

// Has reports whether the plugin asks for a capability.
func (g Grants) Has(capability string) bool {
	asked := g[capability]
	return asked != nil && (asked.Kind != jsontree.Bool || asked.Text == "true")
}

// Collections lists those of other plugins that it asks to read.
func (g Grants) Collections() []string { return g["store"].Get("read").Strings() }

// Requested decodes what a manifest asks of a capability. It is the zero T if that is nothing.
func Requested[T any](m *Manifest, capability string) (asked T) {
	if m.Grants.Has(capability) {
		_ = json.Unmarshal(m.Grants[capability].JSON(), &asked) // the schema has checked it
	}
	return asked
}

// OperatorString requires a string setting that only the operator can give, as one that leads outside the root must be.
func (v *Vetter) OperatorString(at, name string) {
	setting := v.Settings[name]
	v.Require(setting.OperatorOnly && setting.Default == nil && is(setting.Type, contract.String),
		at, "%q must be an operatorOnly string setting with no default", name)
}

// OperatorList is OperatorString for a list of strings.
func (v *Vetter) OperatorList(at, name string) {
	setting := v.Settings[name]
	v.Require(setting.OperatorOnly && setting.Default == nil && is(setting.Type, contract.List) && is(setting.Type.Item, contract.String),
		at, "%q must be an operatorOnly setting with no default that lists strings", name)
}

// Globs requires that each is a glob, or names a setting that holds some.
func (v *Vetter) Globs(at string, globs []string) {
	for _, glob := range globs {
		if name, _, isSetting := CutSetting(glob); isSetting {
			shape := v.Settings[name].Type
			v.Require(is(shape, contract.String) || is(shape, contract.List) && is(shape.Item, contract.String),
				at, "%q is not a setting that holds a string or a list of them", name)
		}
		err := confine.CheckGlob(glob)
		v.Require(err == nil, at, "%v", err)
		v.Require(!alternatives.MatchString(glob), at, "%q has {a,b}, which a glob here does not; write one glob for each", glob)
		v.Require(!strings.HasSuffix(glob, "/") || !strings.HasSuffix(at, "/read"), at, "%q matches no file; for all that the folder holds, write %q", glob, glob+"**")
	}
}

var alternatives = regexp.MustCompile(`\{.*,.*\}`)

// CutSetting splits "$name" or "$name/below".
func CutSetting(glob string) (name, below string, isSetting bool) {
	glob, isSetting = strings.CutPrefix(glob, "$")
	name, below, _ = strings.Cut(glob, "/")
	return name, below, isSetting
}
