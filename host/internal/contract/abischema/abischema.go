// Package abischema reads schemas/abi*.cue into a model that names no programming language.
// The host's types, every kit and the reference page are generated from it.
package abischema

import (
	"iter"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/contract"
)

// Two definitions mean more than their shapes say. A shape is one of them if it has the name.
const (
	Bytes = "Bytes" // binary data, in base64
	Own   = "Own"   // a value whose type the plugin declares
)

// ABI is the whole interface between a module and the host.
type ABI struct {
	// Exports holds what a module provides, and the types of abi.cue.
	Exports Section
	// Capabilities hold what it may import, each with the types of its own file. They are sorted by name.
	Capabilities []Section
}

// Section is some functions and the types that are written beside them, in the schema's order.
type Section struct {
	Name, Doc string
	Functions []Function
	Types     []*Type
	Hints     Hints
}

// Function is an export or a host function. Its request or result is nil if it has none, and is then sent as {}.
type Function struct {
	Name, Doc       string
	Request, Result *contract.Shape
	// Checked marks an export whose result the host holds to its shape, refusing any other member.
	Checked bool
}

// Type is a named type. Any shape with its name refers to it.
type Type struct {
	Name string
	// Doc is the schema's comment, with its line ends. It refers to a type as #Name or _#Name.
	Doc   string
	Shape *contract.Shape
	// Public marks a type that a kit shows to its users.
	Public bool
	// InPlace marks a struct that is written in a function, and is named after it, as FilesReadRequest.
	InPlace bool
	// Members are those of a struct, in order.
	Members []Member
	Hints   Hints
}

// Member is a field, or else a type all of whose fields the struct has.
type Member struct {
	contract.Field
	Embeds *Type
	Hints  Hints
}

// Hints holds attributes: @go(name=URIs) is "URIs" under "go.name". A key without a value has "".
type Hints map[string]string

// Sections returns the exports and then the capabilities.
func (a *ABI) Sections() []Section { return slices.Concat([]Section{a.Exports}, a.Capabilities) }

// Imports yields every host function.
func (a *ABI) Imports() iter.Seq[Function] {
	return func(yield func(Function) bool) {
		for _, capability := range a.Capabilities {
			for _, function := range capability.Functions {
				if !yield(function) {
					return
				}
			}
		}
	}
}

// Type returns the type with a name, or nil.
func (a *ABI) Type(name string) *Type {
	for _, section := range a.Sections() {
		if i := slices.IndexFunc(section.Types, func(t *Type) bool { return t.Name == name }); i >= 0 {
			return section.Types[i]
		}
	}
	return nil
}

// Fields returns a struct's fields, with those that it embeds in their place.
func (t *Type) Fields() (fields []Member) {
	for _, member := range t.Members {
		if member.Embeds != nil {
			fields = append(fields, member.Embeds.Fields()...)
		} else {
			fields = append(fields, member)
		}
	}
	return fields
}

// Generic reports whether a shape holds an [Own] value anywhere.
func Generic(s *contract.Shape) bool {
	return s != nil && (s.Name == Own || Generic(s.Item) || Generic(s.Rest) || slices.ContainsFunc(s.Branches, Generic) ||
		slices.ContainsFunc(s.Fields, func(f contract.Field) bool { return Generic(f.Shape) }))
}
