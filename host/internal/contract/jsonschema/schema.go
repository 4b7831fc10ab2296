// Package jsonschema enforces JSON Schemas that Proviso did not derive from a
// contract: a plugin's forms, and the tools of a module that describes itself.
// It also rewrites any input schema into the form that is published to models.
package jsonschema

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// Checking cannot be interrupted. It costs at most the schema's size times the value's.
const (
	maxSchemaValues = 10_000 // values, with every reference written out
	maxWork         = 200_000_000
)

// Schema is a JSON Schema of an object, with no references.
type Schema struct {
	tree     *jsontree.Value
	size     int
	resolved *jsonschema.Resolved
}

// Compile refuses a schema that is recursive, too large, or refers to anything outside itself.
func Compile(source *jsontree.Value) (*Schema, error) {
	if source.GetString("type") != "object" {
		return nil, errors.New(`its type must be "object"`)
	}
	in := inliner{root: source}
	s := &Schema{tree: in.schema(source, 0)}
	if s.size = in.size; in.err != nil {
		return nil, in.err
	}
	var parsed jsonschema.Schema
	err := json.Unmarshal(s.JSON(), &parsed)
	if err == nil {
		s.resolved, err = parsed.Resolve(nil)
	}
	return s, err
}

// JSON returns the schema in the form that clients accept.
func (s *Schema) JSON() []byte { return s.tree.JSON() }

// Portable is the function [Portable] for this schema.
func (s *Schema) Portable() *jsontree.Value { return Portable(s.tree) }

// Allowing is JSON, with one more property that may have any value.
func (s *Schema) Allowing(property string) []byte {
	properties := cmp.Or(s.tree.Get("properties"), jsontree.NewObject()).Copy()
	return s.tree.Copy().Set("properties", properties.Set(property, jsontree.NewObject())).JSON()
}

// Check returns the first way in which a value departs from the schema.
func (s *Schema) Check(v *jsontree.Value) error {
	data := v.JSON()
	if s.size*len(data) > maxWork {
		return errors.New("it is too large to check against so large a schema")
	}
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	if err := s.resolved.Validate(value); err != nil {
		return errors.New(strings.NewReplacer("validating root: ", "", "validating /properties/", "", "/properties/", ".").Replace(err.Error()))
	}
	return nil
}

type inliner struct {
	root *jsontree.Value
	size int
	err  error
}

// The keywords whose members are named by the author, and those that are dropped.
var (
	byName  = []string{"properties", "patternProperties", "dependentSchemas", "dependentRequired", "dependencies"}
	literal = []string{"const", "default", "enum", "examples"}
	dropped = []string{"$ref", "$defs", "definitions", "$schema", "$id", "$anchor", "$dynamicAnchor"}
)

// schema returns a copy in which each $ref is replaced by what it names.
func (in *inliner) schema(v *jsontree.Value, depth int) *jsontree.Value {
	if in.size += 1 + len(v.Text)/64; in.size > maxSchemaValues || depth > jsontree.MaxDepth/2 {
		in.err = errors.New("it is recursive, or too large")
	}
	if in.err != nil {
		return v
	}
	out := &jsontree.Value{Kind: v.Kind, Text: v.Text}
	for _, item := range v.Items {
		out.Items = append(out.Items, in.schema(item, depth+1))
	}
	for _, m := range v.Members {
		switch {
		case m.Name == "$dynamicRef":
			in.err = errors.New("it uses $dynamicRef")
		case miscased(m.Name):
			in.err = fmt.Errorf("it has the keyword %q in the wrong letter case", m.Name)
		case slices.Contains(dropped, m.Name):
			continue
		case slices.Contains(literal, m.Name):
			in.size += len(m.Value.JSON()) / 16
		case slices.Contains(byName, m.Name):
			m.Value = m.Value.Copy()
			for i, named := range m.Value.Members {
				m.Value.Members[i].Value = in.schema(named.Value, depth+1)
			}
		default:
			m.Value = in.schema(m.Value, depth+1)
		}
		out.Members = append(out.Members, m)
	}
	if ref := v.Get("$ref"); ref != nil {
		return merged(out, in.schema(in.target(ref.Text), depth+1))
	}
	return out
}

// miscased finds a spelling through which a reference would reach the validator, which
// reads keywords in any case. A circular one would overflow the stack, and end the process.
func miscased(name string) bool {
	return slices.ContainsFunc(append([]string{"$ref", "$dynamicRef"}, byName...), func(keyword string) bool {
		return name != keyword && strings.EqualFold(name, keyword)
	})
}

func (in *inliner) target(ref string) *jsontree.Value {
	steps, at := strings.Split(ref, "/"), in.root
	for _, step := range steps[1:] {
		at = at.Get(strings.NewReplacer("~1", "/", "~0", "~").Replace(step))
	}
	if steps[0] != "#" || at == nil {
		in.err = fmt.Errorf("it refers to %.100q, which is not in it", ref)
		return in.root
	}
	return at
}

// merged is a schema that requires both. Beside a reference there is seldom more than a description.
func merged(own, target *jsontree.Value) *jsontree.Value {
	constrains := func(m jsontree.Member) bool {
		return m.Name != "description" && m.Name != "title" && m.Name != "default"
	}
	if target.Kind != jsontree.Object || slices.ContainsFunc(own.Members, constrains) {
		return own.Set("allOf", jsontree.NewList(append(own.GetList("allOf"), target)...))
	}
	for _, m := range own.Members {
		target.Set(m.Name, m.Value)
	}
	return target
}
