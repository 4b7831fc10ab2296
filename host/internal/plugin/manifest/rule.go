package manifest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/contract"
)

// Rule is #Rule.
type Rule struct {
	ID       string          `json:"id"`
	Message  string          `json:"message"`
	Artifact *contract.Shape `json:"artifact"`
	Of       string          `json:"of"`
	Where    *contract.Shape `json:"where"`
	Each     *contract.Shape `json:"each"`
	AtLeast  int             `json:"atLeast"`
	AtMost   *int            `json:"atMost"`
}

// rule refuses a test that can never apply, which would guard nothing and say nothing.
func (v *Vetter) rule(at string, r Rule, m Method) {
	v.Require(r.Artifact != nil || r.Each != nil || r.AtLeast > 0 || r.AtMost != nil,
		at, "the rule %q tests nothing: give it artifact, each, atLeast or atMost", r.ID)
	item := m.node()
	artifact := structOf(members{"title": anyText, "nodes": {Type: contract.List, Item: item}})
	if r.Of == "edges" {
		v.Require(len(m.Edges) > 0, at, "the rule %q tests edges, and the method names no type of edge", r.ID)
		item = m.edge()
	}
	for _, fault := range slices.Concat(misfits("artifact", r.Artifact, artifact), misfits("where", r.Where, item), misfits("each", r.Each, item)) {
		v.Require(false, at, "the rule %q tests %s", r.ID, fault)
	}
}

var anyText = &contract.Shape{Type: contract.String}

type members map[string]*contract.Shape

func structOf(m members) *contract.Shape {
	shape := &contract.Shape{Type: contract.Object}
	for _, name := range slices.Sorted(maps.Keys(m)) {
		shape.Fields = append(shape.Fields, contract.Field{Name: name, Shape: m[name]})
	}
	return shape
}

// keysOf returns a struct with the keys of a map, each of one shape.
func keysOf(names map[string]string, each *contract.Shape) *contract.Shape {
	m := members{}
	for name := range names {
		m[name] = each
	}
	return structOf(m)
}

// node returns the shape of a node as a rule sees it.
func (m Method) node() *contract.Shape {
	fields := keysOf(m.Fields, anyText)
	if len(m.Fields) == 0 {
		fields.Rest = anyText // a method that names no fields leaves them open
	}
	counts := keysOf(m.Edges, &contract.Shape{Type: contract.Integer})
	return structOf(members{
		"id": anyText, "label": anyText, "detail": anyText, "fields": fields, "evidence": citations, "incoming": counts, "outgoing": counts,
	})
}

// edge returns the shape of an edge as a rule sees it.
func (m Method) edge() *contract.Shape {
	types := &contract.Shape{Type: contract.String}
	for _, name := range slices.Sorted(maps.Keys(m.Edges)) {
		types.Enum = append(types.Enum, jsontree.NewString(name))
	}
	return structOf(members{"from": m.node(), "type": types, "to": m.node(), "label": anyText, "evidence": citations})
}

var citations = &contract.Shape{Type: contract.List, Item: structOf(members{"evidenceId": anyText})}

var typeWords = map[contract.Type]string{
	contract.String: "text", contract.Integer: "a number", contract.Number: "a number", contract.List: "a list",
	contract.Object: "a struct", contract.Boolean: "true or false", contract.Null: "null",
}

// misfits describes each part of a test that no value of the actual shape has.
func misfits(path string, test, actual *contract.Shape) (found []string) {
	if test == nil || test.Type == contract.Any {
		return nil
	}
	if test.Type == contract.Union {
		for _, branch := range test.Branches {
			found = append(found, misfits(path, branch, actual)...)
		}
		return slices.Compact(found)
	}
	if typeWords[test.Type] != typeWords[actual.Type] {
		return []string{fmt.Sprintf("%s as %s, and it is always %s", path, typeWords[test.Type], typeWords[actual.Type])}
	}
	var values []string
	for _, value := range actual.Enum {
		values = append(values, value.Text)
	}
	for _, value := range slices.Concat(test.Enum, test.Except) {
		if values != nil && !slices.Contains(values, value.Text) {
			found = append(found, fmt.Sprintf("%s for %q, which it never is%s", path, value.Text, choices(value.Text, values)))
		}
	}
	for _, field := range test.Fields {
		if known := cmp.Or(actual.Field(field.Name), &contract.Field{Shape: actual.Rest}); known.Shape != nil {
			found = append(found, misfits(path+"."+field.Name, field.Shape, known.Shape)...)
		} else if actual.At("fields."+field.Name) != nil {
			found = append(found, fmt.Sprintf("%s.%s, which is under fields: write fields!: %[2]s!: ...", path, field.Name))
		} else {
			found = append(found, fmt.Sprintf("%s.%s, which does not exist%s", path, field.Name, choices(field.Name, actual.FieldNames())))
		}
	}
	return append(found, misfits(path+"[]", test.Item, actual.Item)...)
}
