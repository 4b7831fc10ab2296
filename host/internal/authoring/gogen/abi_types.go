package gogen

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/contract/abischema"
)

// The sides of the ABI. An attribute with a side's name holds for that side, and @go for both:
//
//	name=URIs       on a field: its Go name
//	type=int64      on a field or a type that is no struct: its Go type
//	prefix=Kind     on an enumeration: how its constants start, if not with its name
//	approved=Given  on an enumeration: how the constant of that value ends
//	param=Data      on a struct that holds an #Own: its type parameter, if not T
//	flat            on a struct: it has the fields of what it embeds as its own
//	apart           on a capability: it is no field of sdk.Call
const (
	hostSide = "host"
	sdkSide  = "sdk"
)

// side is the ABI's types, as the host or the sdk has them. Unlike a contract's, an optional
// number or boolean is no pointer: the ABI never tells absence from zero.
type side struct {
	file
	name  string
	abi   *abischema.ABI
	param string // the type parameter of the struct that is being declared
}

func newSide(name string, abi *abischema.ABI) *side {
	s := &side{name: name, abi: abi, param: "T"}
	s.Imports, s.given = map[string]string{}, s.goType
	for _, section := range abi.Sections() {
		for _, t := range section.Types {
			if t.Name != abischema.Bytes && t.Name != abischema.Own {
				s.Types = append(s.Types, s.declaration(t))
			}
		}
	}
	return s
}

func (s *side) hint(hints abischema.Hints, key string) string {
	return cmp.Or(hints[s.name+"."+key], hints["go."+key])
}

func (s *side) typeName(t *abischema.Type) string {
	if s.name == sdkSide && !t.Public {
		return unexported(t.Name)
	}
	return t.Name
}

var leadingCapitals = regexp.MustCompile(`^([A-Z]+)[A-Z][a-z]|^([A-Z])`)

// unexported returns httpSend for HTTPSend.
func unexported(name string) string {
	found := leadingCapitals.FindStringSubmatch(name)
	first := found[1] + found[2]
	return strings.ToLower(first) + name[len(first):]
}

func (s *side) generic(shape *contract.Shape) bool {
	return s.name == sdkSide && abischema.Generic(shape)
}

// goType leaves scalars, lists, maps and what may be null to typeOf.
func (s *side) goType(shape *contract.Shape) string {
	switch t := s.abi.Type(shape.Name); {
	case shape.Name == abischema.Bytes:
		return "[]byte"
	case shape.Name == abischema.Own && s.name == sdkSide:
		return s.param
	case shape.Name == abischema.Own:
		return rawJSON
	case t != nil && s.generic(shape):
		return s.typeName(t) + "[" + s.param + "]"
	case t != nil:
		return s.typeName(t)
	case len(shape.Fields) > 0:
		var lines []string
		for _, member := range shape.Fields {
			f := s.member(abischema.Member{Field: member})
			lines = append(lines, fmt.Sprintf("%s%s %s `json:%q`\n", comment(f.Doc), f.Name, f.Type, f.Tag))
		}
		return "struct {\n" + strings.Join(lines, "") + "}"
	}
	return ""
}

// of returns the Go type of a shape. The host has JSON of no known type as a tree.
func (s *side) of(shape *contract.Shape) string {
	if shape == nil {
		return "struct{}"
	}
	goType := s.typeOf(shape, "", "")
	if s.name == hostSide && !abischema.Generic(shape) {
		return strings.ReplaceAll(goType, rawJSON, "*jsontree.Value")
	}
	return goType
}

func (s *side) declaration(t *abischema.Type) *declaration {
	s.param = cmp.Or(s.hint(t.Hints, "param"), "T")
	defer func() { s.param = "T" }()
	d := &declaration{Name: s.typeName(t)}
	for line := range strings.Lines(s.doc(t.Doc, t)) {
		d.Comment += "// " + strings.TrimSuffix(line, "\n") + "\n"
	}
	if s.generic(t.Shape) {
		d.Params = "[" + s.param + " any]"
	}
	members := t.Members
	if _, flat := t.Hints[s.name+".flat"]; flat {
		members = t.Fields()
	}
	for _, member := range members {
		d.Fields = append(d.Fields, s.member(member))
	}
	if len(members) == 0 {
		unnamed := *t.Shape
		unnamed.Name = ""
		d.Underlying = cmp.Or(s.hint(t.Hints, "type"), s.of(&unnamed))
	}
	for _, v := range t.Shape.Enum {
		name := cmp.Or(s.hint(t.Hints, "prefix"), d.Name) + cmp.Or(s.hint(t.Hints, v.Text), camel(v.Text))
		d.Values = append(d.Values, value{name, v.Text})
	}
	return d
}

func (s *side) member(m abischema.Member) field {
	if m.Embeds != nil {
		return field{Type: s.of(m.Embeds.Shape)}
	}
	f := field{Name: cmp.Or(s.hint(m.Hints, "name"), Name(m.Name)), Type: s.of(m.Shape), Tag: m.Name, Doc: s.doc(m.Description, nil)}
	if len(m.Shape.Enum) > 0 && !isNamedEnum(m.Shape) {
		f.Doc += " One of " + jsontree.NewList(m.Shape.Enum...).String() + "."
	}
	if !m.Required && len(m.Shape.Fields) > 0 {
		f.Type = "*" + f.Type
	}
	f.Type = cmp.Or(s.hint(m.Hints, "type"), f.Type)
	// A plugin may put the sdk's types in a result of its own, whose contract then counts on these being sent.
	alwaysSent := s.name == sdkSide && (m.Default != nil || m.Shape.Name == abischema.Own)
	if !m.Required && !alwaysSent {
		f.Tag += ",omitempty"
	}
	return f
}

var mention = regexp.MustCompile(`_?#\w+`)

// doc gives the types in a comment their Go names, as links unless it is their own comment.
func (s *side) doc(text string, owner *abischema.Type) string {
	return mention.ReplaceAllStringFunc(text, func(label string) string {
		switch t := s.abi.Type(strings.TrimLeft(label, "_#")); t {
		case nil:
			return label
		case owner:
			return s.typeName(t)
		default:
			return "[" + s.typeName(t) + "]"
		}
	})
}
