package gogen

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/contract"
)

// declaration is a struct, or another type with any constants of it.
type declaration struct {
	Name, Params string
	Comment      string // as lines of Go
	Fields       []field
	Underlying   string
	Values       []value
}

// field is embedded if it has no name.
type field struct{ Name, Type, Tag, Doc string }

type value struct{ Name, Text string }

const rawJSON = "json.RawMessage"

var scalars = map[contract.Type]string{contract.Boolean: "bool", contract.Integer: "int", contract.Number: "float64", contract.String: "string"}

// taggable matches the names that encoding/json accepts in a tag.
var taggable = regexp.MustCompile(`^[\pL\p{Nd}!#$%&()*+\-./:;<=>?@\[\]^_{|}~ ]+$`)

// typeOf returns the Go type of a shape. A struct with no name of its own is declared under the one given.
func (f *file) typeOf(s *contract.Shape, name, what string) string {
	if known := f.given(s); known != "" {
		return known
	}
	switch {
	case s.Type == contract.Union:
		return f.union(s, name, what)
	case s.Type == contract.List:
		return "[]" + f.typeOf(s.Item, name+"Item", "an item of "+what)
	case s.Type == contract.Object && len(s.Fields) == 0 && s.Rest != nil:
		return "map[string]" + f.typeOf(s.Rest, name+"Value", "a value in "+what)
	case slices.ContainsFunc(s.Fields, func(member contract.Field) bool { return !taggable.MatchString(member.Name) }):
		return "map[string]" + f.imported("encoding/json", rawJSON)
	case s.Type == contract.Object, isNamedEnum(s):
		return f.declare(s, name, what)
	case s.DateTime:
		return f.imported("time", "time.Time")
	case scalars[s.Type] != "":
		return scalars[s.Type]
	}
	return f.imported("encoding/json", rawJSON)
}

func isNamedEnum(s *contract.Shape) bool {
	return s.Type == contract.String && s.Enum != nil && s.Name != ""
}

// imported returns goType, having imported the package that it needs.
func (f *file) imported(importPath, goType string) string {
	if _, ok := f.Imports[importPath]; !ok {
		f.Imports[importPath] = ""
	}
	return goType
}

var qualifier = regexp.MustCompile(`(\w+)\.`)

// existing returns a type that an attribute names, having imported its packages as the plugin's own Go does.
func (f *file) existing(goType string) string {
	for _, found := range qualifier.FindAllStringSubmatch(goType, -1) {
		switch name, importPath := found[1], f.packages[found[1]]; {
		case importPath == "": // the compiler reports it
		case path.Base(importPath) == name:
			f.imported(importPath, goType)
		default:
			f.Imports[importPath] = name
		}
	}
	return goType
}

// union returns one type for all the branches, if Go has one. Otherwise the
// value stays JSON, and each struct that it may hold is declared to decode it into.
func (f *file) union(s *contract.Shape, name, what string) string {
	var types []string
	nullable := false
	for _, branch := range s.Branches {
		if branch.Type == contract.Null {
			nullable = true
		} else {
			types = append(types, f.typeOf(branch, name, "one form of "+what))
		}
	}
	slices.Sort(types)
	switch types = slices.Compact(types); {
	case slices.Equal(types, []string{"float64", "int"}):
	case len(types) != 1:
		return f.imported("encoding/json", rawJSON)
	}
	if nullable {
		return nilable(types[0])
	}
	return types[0]
}

func nilable(goType string) string {
	if goType == rawJSON || strings.ContainsAny(goType, "*[") {
		return goType
	}
	return "*" + goType
}

// declare adds a type. A #Definition is declared once, however often it is used.
func (f *file) declare(s *contract.Shape, name, what string) string {
	d := &declaration{}
	if s.Name == "" {
		d.Name = f.taken.claim(name)
	} else {
		identity, _ := json.Marshal([]any{s.Name, s.Enum, s.Fields}) // it came as JSON
		if known, ok := f.defined[string(identity)]; ok {
			return known
		}
		d.Name, what = f.taken.claim(Name(s.Name)), "#"+s.Name
		f.defined[string(identity)] = d.Name
	}
	f.Types, d.Comment = append(f.Types, d), comment(d.Name+" is "+what+".")
	for _, v := range s.Enum {
		d.Underlying = "string"
		d.Values = append(d.Values, value{f.taken.claim(d.Name + camel(v.Text)), v.Text})
	}
	members := names{}
	for _, member := range s.Fields {
		if from := member.Go.Embedded; from == "" || from == s.Name {
			d.Fields = append(d.Fields, f.field(d.Name, members.claim(Name(member.Name)), member))
		} else if embedded := (field{Type: f.typeOf(embeddedIn(s, member.Go), "", "")}); !slices.Contains(d.Fields, embedded) {
			d.Fields, members[qualifier.ReplaceAllString(embedded.Type, "")] = append(d.Fields, embedded), true
		}
	}
	return d.Name
}

// embeddedIn returns the part of a struct that comes from a definition.
func embeddedIn(s *contract.Shape, from contract.GoHints) *contract.Shape {
	fields := slices.DeleteFunc(slices.Clone(s.Fields), func(f contract.Field) bool { return f.Go.Embedded != from.Embedded })
	return &contract.Shape{Type: contract.Object, Name: from.Embedded, GoType: from.EmbeddedType, Fields: fields}
}

// fieldType declares the type of a field that stays JSON too, to encode it from or decode it into.
func (f *file) fieldType(owner, name string, member contract.Field) string {
	own := member.Go.Type
	if own != "" && !strings.Contains(own, rawJSON) {
		return f.existing(own)
	}
	generated := f.typeOf(member.Shape, owner+name, owner+"."+name)
	if own != "" {
		return f.existing(own)
	}
	return generated
}

func (f *file) field(owner, name string, member contract.Field) field {
	s := member.Shape
	out := field{Name: name, Type: f.fieldType(owner, name, member), Tag: member.Name, Doc: member.Description}
	if len(s.Enum) > 0 && !isNamedEnum(s) {
		out.Doc += " One of " + jsontree.NewList(s.Enum...).String() + "."
	}
	if member.Go.Pointer {
		out.Type = "*" + out.Type
	}
	switch {
	case member.Required:
	case member.Default != nil:
		// An omitted field takes its default, so a zero that the contract allows must be sent.
		if out.Doc += " Default: " + string(member.Default) + "."; !allowsZero(s, out.Type) {
			out.Tag += ",omitzero"
		}
	case member.Go.Type != "" || out.Type == "string" || out.Type == "time.Time" || isNamedEnum(s):
		out.Tag += ",omitzero"
	default:
		out.Type, out.Tag = nilable(out.Type), out.Tag+",omitzero" // 0 and false are not absence
	}
	if out.Tag == "-" {
		out.Tag = "-," // a lone dash would drop the field
	}
	return out
}

var zeros = map[string]*jsontree.Value{
	"bool": jsontree.NewBool(false), "int": jsontree.NewInt(0), "float64": jsontree.NewInt(0), "string": jsontree.NewString(""),
}

func allowsZero(s *contract.Shape, goType string) bool {
	zero := zeros[goType]
	if isNamedEnum(s) {
		zero = zeros["string"]
	}
	isStruct := len(s.Fields) > 0 && !strings.HasPrefix(goType, "map[") // its own fields say what to omit
	return goType[0] == '*' || isStruct || zero != nil && s.Check(zero).OK()
}
