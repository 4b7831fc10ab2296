package jsonschema

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// maxBounds are the largest bounds that are published. A model server that constrains
// its output unrolls a bound into a grammar, and refuses the whole request if that is too big.
var maxBounds = map[string]float64{
	"minLength": 500, "maxLength": 500, "minItems": 100, "maxItems": 100, "minimum": 1e9, "maximum": 1e9,
}

// Portable returns a tool's input schema in the small dialect that model servers have in common.
// It loosens and does not narrow, because some clients check arguments against it. So it is for publishing
// and never for checking. A pattern, a format or a list of values that it leaves out goes into the description.
//
// The schema must have no references. It is not changed.
func Portable(schema *jsontree.Value) *jsontree.Value {
	out := portable(schema)
	// The top must be a plain object with properties, so those of its alternatives move up, as optional.
	// Only here can it narrow: a property that one alternative names keeps that type in all of them.
	properties := cmp.Or(out.Get("properties"), jsontree.NewObject())
	for _, keyword := range []string{"anyOf", "allOf"} {
		for _, branch := range out.GetList(keyword) {
			for _, m := range members(branch.Get("properties")) {
				properties.Set(m.Name, either(properties.Get(m.Name), m.Value))
			}
		}
		remove(out, keyword)
	}
	return out.Set("properties", properties)
}

func portable(schema *jsontree.Value) *jsontree.Value {
	out := jsontree.NewObject() // also for the schemas true and false
	var notes []string
	for _, m := range members(schema) {
		switch m.Name {
		case "type", "title", "description", "default", "required":
			out.Set(m.Name, m.Value)
		case "minLength", "maxLength", "minItems", "maxItems", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
			setBound(out, m, schema.GetString("type") == "integer")
		case "enum":
			notes = append(notes, setEnum(out, m.Value.Items))
		case "const":
			notes = append(notes, setEnum(out, []*jsontree.Value{m.Value}))
		case "pattern":
			if m.Value.Text != `\S` { // no model needs to be told not to send blanks
				notes = append(notes, "Pattern: "+m.Value.Text)
			}
		case "format":
			if m.Value.Text == "date-time" {
				out.Set(m.Name, m.Value)
			} else if hasType(schema, "string") {
				notes = append(notes, "Format: "+m.Value.Text+".")
			}
		case "properties":
			if len(m.Value.Members) > 0 { // with an empty list, a grammar admits only {}
				out.Set(m.Name, portableProperties(m.Value))
			}
		case "additionalProperties":
			if schema.Get("patternProperties") == nil {
				out.Set(m.Name, portableRest(m.Value))
			}
		case "items":
			if schema.Get("prefixItems") == nil {
				out.Set(m.Name, portable(m.Value))
			}
		case "anyOf", "oneOf": // once they are looser, several branches may match
			out.Set("anyOf", portableEach(withoutEmptyString(m.Value.Items)))
		case "allOf":
			out.Set(m.Name, portableEach(m.Value.Items))
		}
	}
	if hasType(out, "array") && out.Get("items") == nil {
		out.Set("items", jsontree.NewObject())
	}
	return describe(mergeOnlyBranch(out), notes...)
}

func portableProperties(properties *jsontree.Value) *jsontree.Value {
	out := properties.Copy()
	for i, m := range out.Members {
		out.Members[i].Value = portable(m.Value)
	}
	return out
}

func portableRest(schema *jsontree.Value) *jsontree.Value {
	if schema.Kind == jsontree.Bool {
		return schema
	}
	return portable(schema)
}

func portableEach(schemas []*jsontree.Value) *jsontree.Value {
	out := jsontree.NewList()
	for _, schema := range schemas {
		out.Items = append(out.Items, portable(schema))
	}
	return out
}

// setBound publishes a bound that is small enough, and an exclusive one as the nearest inclusive one.
func setBound(out *jsontree.Value, bound jsontree.Member, integer bool) {
	n, _ := strconv.ParseFloat(bound.Value.Text, 64) // one that is out of range is infinite
	keyword, exclusive := strings.CutPrefix(bound.Name, "exclusive")
	if exclusive {
		keyword = strings.ToLower(keyword)
	}
	switch {
	case exclusive && integer && keyword == "minimum":
		n = math.Floor(n) + 1
	case exclusive && integer:
		n = math.Ceil(n) - 1
	}
	if math.Abs(n) <= maxBounds[keyword] {
		out.Set(keyword, &jsontree.Value{Kind: jsontree.Number, Text: strconv.FormatFloat(n, 'f', -1, 64)})
	}
}

// setEnum publishes the values if each is a string that is not empty, and otherwise returns them in words.
func setEnum(out *jsontree.Value, values []*jsontree.Value) (note string) {
	written, plain := make([]string, len(values)), true
	for i, v := range values {
		written[i], plain = v.String(), plain && v.Kind == jsontree.String && v.Text != ""
	}
	if !plain {
		return "One of: " + strings.Join(written, ", ") + "."
	}
	out.Set("enum", jsontree.NewList(values...))
	return ""
}

// withoutEmptyString drops a branch that is only "", which is how CUE's *"" | string arrives,
// if another branch is published as admitting it.
func withoutEmptyString(branches []*jsontree.Value) []*jsontree.Value {
	onlyEmpty := func(b *jsontree.Value) bool { return b.Get("enum").String() == `[""]` }
	admitsEmpty := func(b *jsontree.Value) bool {
		return hasType(b, "string") && !slices.ContainsFunc(b.Members, func(m jsontree.Member) bool {
			return !slices.Contains([]string{"type", "maxLength", "pattern", "description"}, m.Name)
		})
	}
	if slices.ContainsFunc(branches, admitsEmpty) {
		return slices.DeleteFunc(slices.Clone(branches), onlyEmpty)
	}
	return branches
}

// mergeOnlyBranch writes a choice of one as that one, unless the schema has a type of its own.
func mergeOnlyBranch(schema *jsontree.Value) *jsontree.Value {
	branches := schema.GetList("anyOf")
	if len(branches) != 1 || schema.Get("type") != nil {
		return schema
	}
	only, note := branches[0], branches[0].GetString("description")
	remove(only, "description")
	remove(schema, "anyOf")
	for _, m := range schema.Members {
		only.Set(m.Name, m.Value)
	}
	return describe(only, note)
}

// either returns a schema that admits what a or b does. a may be nil.
func either(a, b *jsontree.Value) *jsontree.Value {
	if a == nil || a.String() == b.String() {
		return b
	}
	if branches := a.GetList("anyOf"); branches != nil && len(a.Members) == 1 {
		return a.Set("anyOf", jsontree.NewList(append(branches, b)...))
	}
	return jsontree.NewObject().Set("anyOf", jsontree.NewList(a, b))
}

func describe(schema *jsontree.Value, notes ...string) *jsontree.Value {
	for _, note := range notes {
		if note != "" {
			schema.Set("description", jsontree.NewString(strings.TrimSpace(schema.GetString("description")+" "+note)))
		}
	}
	return schema
}

func hasType(schema *jsontree.Value, name string) bool {
	return schema.GetString("type") == name ||
		slices.ContainsFunc(schema.GetList("type"), func(v *jsontree.Value) bool { return v.Text == name })
}

func members(object *jsontree.Value) []jsontree.Member {
	if object == nil {
		return nil
	}
	return object.Members
}

func remove(object *jsontree.Value, name string) {
	object.Members = slices.DeleteFunc(object.Members, func(m jsontree.Member) bool { return m.Name == name })
}
