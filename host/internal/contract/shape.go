// Package contract checks JSON against CUE types.
//
// A contract is written in a subset of CUE whose cost is linear in the input.
// Compile turns it into a Shape, which is plain data: it can be stored, shared
// between goroutines, published as JSON Schema and checked without CUE's
// evaluator, which cannot be interrupted. A property test holds the two to
// the same verdicts.
package contract

import (
	"encoding/json"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// Type is the kind of value that a shape admits, named as in JSON Schema.
type Type string

// The types. Any admits every value; a Union admits what one of its branches does.
const (
	Any     Type = ""
	Null    Type = "null"
	Boolean Type = "boolean"
	Integer Type = "integer"
	Number  Type = "number"
	String  Type = "string"
	List    Type = "array"
	Object  Type = "object"
	Union   Type = "union"
)

// Shape is a compiled contract.
type Shape struct {
	Type Type `json:"type,omitempty"`
	// Name is that of the #Definition which the shape is, if it is exactly one. No check depends on it.
	Name string `json:"name,omitempty"`
	// GoType, from @go(type=T) after that definition, is the Go type that stands for it.
	GoType string `json:"goType,omitempty"`

	// Enum, if set, lists the only values allowed; Except lists values that are not.
	Enum   []*jsontree.Value `json:"enum,omitempty"`
	Except []*jsontree.Value `json:"except,omitempty"`

	Bounds []Bound `json:"bounds,omitempty"`

	// MinLength and MaxLength count a string's characters or a list's items.
	MinLength int       `json:"minLength,omitempty"`
	MaxLength *int      `json:"maxLength,omitempty"`
	Patterns  []Pattern `json:"patterns,omitempty"`
	DateTime  bool      `json:"dateTime,omitempty"`

	Item *Shape `json:"item,omitempty"`

	Fields []Field `json:"fields,omitempty"`
	// Rest is the shape of members that Fields does not name. Nil refuses them.
	Rest *Shape `json:"rest,omitempty"`
	// Claim marks an object that may not be sent without a sound limitation.
	Claim bool `json:"claim,omitempty"`

	Branches []*Shape `json:"branches,omitempty"`
}

// Field is a named member of an object.
type Field struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Required    bool            `json:"required,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
	Shape       *Shape          `json:"shape"`
	Go          GoHints         `json:"go,omitzero"`
}

// Bound limits a number. Op is one of <, <=, > and >=.
type Bound struct {
	Op    string      `json:"op"`
	Limit json.Number `json:"limit"`
}

// LimitationField is the member in which a claim carries its limitation.
const LimitationField = "limitation"

// Field returns the named field, or nil.
func (s *Shape) Field(name string) *Field {
	i := slices.IndexFunc(s.Fields, func(f Field) bool { return f.Name == name })
	if i < 0 {
		return nil
	}
	return &s.Fields[i]
}

// FieldNames lists an object's fields in the order of the contract.
func (s *Shape) FieldNames() []string {
	names := make([]string, len(s.Fields))
	for i, f := range s.Fields {
		names[i] = f.Name
	}
	return names
}

// At returns the shape at a path such as "nodes[].id", or nil if there is none.
func (s *Shape) At(path string) *Shape {
	for _, step := range jsontree.Steps(path) {
		if field := s.Field(step); field != nil {
			s = field.Shape.orNull()
		} else if step == "[]" && s.Item != nil {
			s = s.Item.orNull()
		} else {
			return nil
		}
	}
	return s
}

// orNull returns T for the shape T | null, and any other shape as it is.
func (s *Shape) orNull() *Shape {
	if len(s.Branches) == 2 {
		if i := slices.IndexFunc(s.Branches, func(b *Shape) bool { return b.Type == Null }); i >= 0 {
			return s.Branches[1-i]
		}
	}
	return s
}
