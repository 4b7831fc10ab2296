package contract

import (
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
)

// GoHints is what @go attributes say of a field's generated Go. No check depends on it.
type GoHints struct {
	// Type, from @go(type=T), replaces the field's type.
	Type string `json:"type,omitempty"`
	// Pointer, from @go(pointer), lets an optional field be sent empty or null.
	Pointer bool `json:"pointer,omitempty"`
	// Embedded names the #Definition marked @go(embed) that the field comes from.
	Embedded string `json:"embedded,omitempty"`
}

func goHints(field cue.Value) (hints GoHints) {
	attribute := field.Attribute("go")
	hints.Type, _, _ = attribute.Lookup(0, "type") // with no attribute there is no hint
	hints.Pointer, _ = attribute.Flag(0, "pointer")
	return hints
}

// markEmbedded notes the fields that come from a definition marked @go(embed). CUE lists embedded fields
// first, so it also puts them back where the struct v has the definition, which is where Go will send them.
func (s *Shape) markEmbedded(v cue.Value, terms []cue.Value) {
	for _, term := range terms {
		definition, _ := term.Source().(*ast.Field)
		literal, _ := literalOf(term).(*ast.StructLit)
		if definition == nil || literal == nil || !slices.ContainsFunc(literal.Elts, isEmbedMark) {
			continue
		}
		for _, decl := range literal.Elts {
			if field, name := s.Field(declaredName(decl)), declaredName(definition); field != nil && strings.Contains(name, "#") {
				field.Go.Embedded = strings.TrimLeft(name, "_#")
			}
		}
	}
	literal, _ := literalOf(cue.Dereference(v)).(*ast.StructLit)
	if literal == nil || !slices.ContainsFunc(s.Fields, func(f Field) bool { return f.Go.Embedded != "" }) {
		return
	}
	place := func(f Field) int {
		return slices.IndexFunc(literal.Elts, func(decl ast.Decl) bool {
			name := declaredName(decl)
			return name == f.Name || strings.HasSuffix(name, "#"+f.Go.Embedded)
		})
	}
	slices.SortStableFunc(s.Fields, func(a, b Field) int { return place(a) - place(b) })
}

func isEmbedMark(decl ast.Decl) bool {
	attribute, ok := decl.(*ast.Attribute)
	return ok && attribute.Text == "@go(embed)"
}

// declaredName returns the label of a field, the name of an embedded definition, or "".
func declaredName(decl ast.Decl) (name string) {
	switch decl := decl.(type) {
	case *ast.Field:
		name, _, _ = ast.LabelName(decl.Label)
	case *ast.EmbedDecl:
		if ident, ok := decl.Expr.(*ast.Ident); ok {
			name = ident.Name
		}
	}
	return name
}
