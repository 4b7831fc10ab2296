// Package jsontree holds JSON whose type only a contract knows.
//
// Unlike map[string]any it keeps the order of members and the spelling of
// numbers, and it refuses repeated names, so that the value which the host
// checked is the value which a client decodes.
package jsontree

import (
	"iter"
	"slices"
	"strconv"
)

// Kind is the JSON type of a value.
type Kind uint8

// The JSON types.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Object
)

// Value is one JSON value.
type Value struct {
	Kind    Kind
	Text    string // a string's content, or the literal of a number or boolean
	Items   []*Value
	Members []Member
}

// Member is one name and value of an object.
type Member struct {
	Name  string
	Value *Value
}

// NewString returns a string value.
func NewString(s string) *Value { return &Value{Kind: String, Text: s} }

// NewInt returns a number value.
func NewInt(n int) *Value { return &Value{Kind: Number, Text: strconv.Itoa(n)} }

// NewBool returns a boolean value.
func NewBool(b bool) *Value { return &Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// NewList returns a list of the items.
func NewList(items ...*Value) *Value { return &Value{Kind: List, Items: items} }

// NewObject returns an empty object.
func NewObject() *Value { return &Value{Kind: Object} }

// Get returns the named member, or nil. It may be called on nil.
func (v *Value) Get(name string) *Value {
	if v == nil {
		return nil
	}
	for _, m := range v.Members {
		if m.Name == name {
			return m.Value
		}
	}
	return nil
}

// GetString returns the named member if it is a string, and otherwise "".
func (v *Value) GetString(name string) string {
	if member := v.Get(name); member != nil && member.Kind == String {
		return member.Text
	}
	return ""
}

// GetList returns the items of the named member, if it is a list.
func (v *Value) GetList(name string) []*Value {
	if member := v.Get(name); member != nil {
		return member.Items
	}
	return nil
}

// Set replaces or appends a member, and returns v.
func (v *Value) Set(name string, value *Value) *Value {
	for i, m := range v.Members {
		if m.Name == name {
			v.Members[i].Value = value
			return v
		}
	}
	v.Members = append(v.Members, Member{name, value})
	return v
}

// Copy returns a value that can be changed at its top level without changing v.
func (v *Value) Copy() *Value {
	return &Value{v.Kind, v.Text, slices.Clone(v.Items), slices.Clone(v.Members)}
}

// Strings returns every string in v, which may be nil.
func (v *Value) Strings() (found []string) {
	if v == nil {
		return nil
	}
	for inner := range v.All() {
		if inner.Kind == String {
			found = append(found, inner.Text)
		}
	}
	return found
}

// All yields v and every value inside it, in document order.
func (v *Value) All() iter.Seq[*Value] {
	return func(yield func(*Value) bool) { v.walk(yield) }
}

func (v *Value) walk(yield func(*Value) bool) bool {
	if !yield(v) {
		return false
	}
	for _, item := range v.Items {
		if !item.walk(yield) {
			return false
		}
	}
	for _, m := range v.Members {
		if !m.Value.walk(yield) {
			return false
		}
	}
	return true
}
