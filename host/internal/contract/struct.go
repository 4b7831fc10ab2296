package contract

import (
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
)

func (c *compiler) object(v cue.Value, terms []cue.Value, depth int) (*Shape, error) {
	shape := &Shape{Type: Object}
	whole, open, err := shape.readLiterals(v, terms)
	if err != nil {
		return nil, err
	}
	fields, err := whole.Fields(cue.Optional(true))
	if err != nil {
		return nil, broken(v, err)
	}
	for fields.Next() {
		field, err := c.field(fields.Selector(), fields.Value(), depth)
		if err != nil {
			return nil, err
		}
		shape.Fields = append(shape.Fields, field)
	}
	shape.markEmbedded(v)
	shape.placeEmbedded(v)
	if rest := whole.LookupPath(cue.MakePath(cue.AnyString)); open && rest.Exists() && whole.Allows(cue.AnyString) {
		if shape.Rest, err = c.shape(rest, depth+1); err != nil {
			return nil, err
		}
	} else if c.partial || open && whole.Allows(cue.AnyString) {
		shape.Rest = &Shape{}
	}
	if limitation := shape.Field(LimitationField); shape.Claim && (limitation == nil || limitation.Shape.Type != String) {
		return nil, errors.Newf(v.Pos(), "a struct marked @claim() needs the field %s!: string", LimitationField)
	}
	return shape, nil
}

// readLiterals finds what only the source of a struct shows: whether it is
// open, and whether it is a claim. It returns the struct without any default.
func (s *Shape) readLiterals(v cue.Value, terms []cue.Value) (whole cue.Value, open bool, err error) {
	whole = v
	if _, hasDefault := v.Default(); hasDefault {
		whole = terms[0]
		for _, term := range terms[1:] {
			whole = whole.Unify(term)
		}
	}
	for _, term := range terms {
		if op, _ := term.Expr(); op != cue.NoOp {
			return whole, false, unsupported(term, "this constraint on a struct")
		}
		s.Claim = s.Claim || hasClaimMark(term, cue.DeclAttr)
		literal, ok := literalOf(term).(*ast.StructLit)
		if !ok {
			continue
		}
		for _, decl := range literal.Elts {
			switch decl := decl.(type) {
			case *ast.Ellipsis:
				open = open || decl.Pos().IsValid() // one with no position is not the author's
			case *ast.Comprehension:
				return whole, false, unsupported(term, "if or for")
			case *ast.Field:
				if pattern, ok := decl.Label.(*ast.ListLit); ok {
					if name, ok := pattern.Elts[0].(*ast.Ident); !ok || name.Name != "string" {
						return whole, false, unsupported(term, "a pattern other than [string]")
					}
					open = true
				}
			}
		}
	}
	return whole, open, nil
}

func hasClaimMark(v cue.Value, where cue.AttrKind) bool {
	return slices.ContainsFunc(v.Attributes(where), func(a cue.Attribute) bool { return a.Name() == "claim" })
}

func (c *compiler) field(selector cue.Selector, v cue.Value, depth int) (Field, error) {
	if hasClaimMark(v, cue.FieldAttr) {
		return Field{}, errors.Newf(v.Pos(), "@claim() goes inside the braces of the struct that it marks")
	}
	shape, err := c.shape(v, depth+1)
	if err != nil {
		return Field{}, err
	}
	field := Field{Name: selector.Unquoted(), Description: comment(v), Shape: shape, Go: goHints(v)}
	switch selector.ConstraintType() {
	case cue.RequiredConstraint:
		field.Required = true
	case cue.OptionalConstraint:
	default:
		// As in CUE, a plain field may be left out if it has a value of its own.
		data, err := v.MarshalJSON()
		if field.Required = err != nil; !field.Required {
			field.Default = data
		}
	}
	return field, nil
}

// comment returns the doc comment of a field, or else of the type that it names.
func comment(v cue.Value) string {
	docs := v.Doc()
	if len(docs) == 0 {
		docs = cue.Dereference(v).Doc()
	}
	if len(docs) == 0 {
		return ""
	}
	return strings.Join(strings.Fields(docs[0].Text()), " ")
}
