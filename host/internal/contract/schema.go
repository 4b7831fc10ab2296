package contract

import (
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

var boundKeywords = map[string]string{"<": "exclusiveMaximum", "<=": "maximum", ">": "exclusiveMinimum", ">=": "minimum"}

// Schema returns the shape as JSON Schema, in the plain form that every
// client accepts: no $ref, not or allOf. What that form cannot say (excluded
// values, a second pattern) is left out, and is still enforced by Check.
func (s *Shape) Schema() *jsontree.Value {
	schema := jsontree.NewObject()
	if s.Type == Union {
		branches := jsontree.NewList()
		for _, branch := range s.Branches {
			branches.Items = append(branches.Items, branch.Schema())
		}
		return schema.Set("anyOf", branches)
	}
	if s.Type != Any {
		schema.Set("type", jsontree.NewString(string(s.Type)))
	}
	if s.Enum != nil {
		return schema.Set("enum", jsontree.NewList(s.Enum...))
	}
	for _, b := range s.Bounds {
		if tighter := schema.Get(boundKeywords[b.Op]); tighter == nil || !b.admits(tighter.Text) {
			schema.Set(boundKeywords[b.Op], &jsontree.Value{Kind: jsontree.Number, Text: string(b.Limit)})
		}
	}
	switch s.Type {
	case String:
		s.lengthSchema(schema, "minLength", "maxLength")
		s.textSchema(schema)
	case List:
		s.lengthSchema(schema, "minItems", "maxItems")
		schema.Set("items", s.Item.Schema())
	case Object:
		s.objectSchema(schema)
	}
	return schema
}

func (s *Shape) lengthSchema(schema *jsontree.Value, least, most string) {
	if s.MinLength > 0 {
		schema.Set(least, jsontree.NewInt(s.MinLength))
	}
	if s.MaxLength != nil {
		schema.Set(most, jsontree.NewInt(*s.MaxLength))
	}
}

func (s *Shape) textSchema(schema *jsontree.Value) {
	if s.DateTime {
		schema.Set("format", jsontree.NewString("date-time"))
	}
	for _, p := range s.Patterns {
		if source := p.Regexp.String(); !p.Negated && portable(source) {
			schema.Set("pattern", jsontree.NewString(source))
			return
		}
	}
}

// portable reports whether JavaScript reads a pattern as Go does.
func portable(pattern string) bool {
	pattern = strings.ReplaceAll(pattern, "(?:", "")
	for _, goOnly := range []string{"(?", `\A`, `\z`, `\Q`, `\p`, `\P`, `\x{`, "[[:"} {
		if strings.Contains(pattern, goOnly) {
			return false
		}
	}
	return true
}

func (s *Shape) objectSchema(schema *jsontree.Value) {
	properties, required := jsontree.NewObject(), jsontree.NewList()
	for _, field := range s.Fields {
		property := field.Shape.Schema()
		if field.Description != "" {
			property.Set("description", jsontree.NewString(field.Description))
		}
		if field.Default != nil {
			value, _ := jsontree.Parse(field.Default) // CUE wrote it
			property.Set("default", value)
		}
		if field.Required {
			required.Items = append(required.Items, jsontree.NewString(field.Name))
		}
		properties.Set(field.Name, property)
	}
	schema.Set("properties", properties)
	if len(required.Items) > 0 {
		schema.Set("required", required)
	}
	switch {
	case s.Rest == nil:
		schema.Set("additionalProperties", jsontree.NewBool(false))
	case s.Rest.Type != Any:
		schema.Set("additionalProperties", s.Rest.Schema())
	}
}
