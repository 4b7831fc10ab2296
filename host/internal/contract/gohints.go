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
	// Embedded names the #Definition that the field comes from, if that is marked @go(embed) or has a Go type,
	// which is then EmbeddedType.
	Embedded     string `json:"embedded,omitempty"`
	EmbeddedType string `json:"embeddedType,omitempty"`
}

func goHints(field cue.Value) (hints GoHints) {
	attribute := field.Attribute("go")
	hints.Type, _, _ = attribute.Lookup(0, "type") // with no attribute there is no hint
	hints.Pointer, _ = attribute.Flag(0, "pointer")
	return hints
}

// definitionHints returns the @go attributes of the #Definition that v refers to. It reads the source, because
// in CUE a definition also has the attributes of those that it embeds.
func definitionHints(v cue.Value) (goType string, embed bool) {
	definition, _ := cue.Dereference(unwrap(v)).Source().(*ast.Field)
	if definition == nil || definitionName(v) == "" {
		return "", false
	}
	for _, attribute := range definition.Attrs {
		if name, ok := strings.CutPrefix(attribute.Text, "@go(type="); ok {
			goType = strings.Trim(name, `")`)
		}
	}
	literal, _ := definition.Value.(*ast.StructLit)
	return goType, literal != nil && slices.ContainsFunc(literal.Elts, isEmbedMark)
}

// markEmbedded notes the fields that come from a definition whose Go type is to be embedded. The outermost one wins.
func (s *Shape) markEmbedded(v cue.Value) {
	if goType, embed := definitionHints(v); embed || goType != "" {
		fields, err := cue.Dereference(unwrap(v)).Fields(cue.Optional(true))
		for err == nil && fields.Next() {
			// Each moves to the end, so that they are in the definition's order whatever embeds it.
			if i := slices.Index(s.FieldNames(), fields.Selector().Unquoted()); i >= 0 {
				field := s.Fields[i]
				field.Go.Embedded, field.Go.EmbeddedType = definitionName(v), goType
				s.Fields = append(slices.Delete(s.Fields, i, i+1), field)
			}
		}
	} else if op, parts := cue.Dereference(unwrap(v)).Expr(); op == cue.AndOp {
		for _, part := range parts {
			s.markEmbedded(part)
		}
	}
}

// placeEmbedded puts embedded fields, which CUE lists first, where the struct v has their definition.
// That is where Go will send them.
func (s *Shape) placeEmbedded(v cue.Value) {
	literal, _ := literalOf(cue.Dereference(v)).(*ast.StructLit)
	isEmbedded := func(f Field) bool { return f.Go.Embedded != "" && f.Go.Embedded != definitionName(v) }
	if literal == nil || !slices.ContainsFunc(s.Fields, isEmbedded) {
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
