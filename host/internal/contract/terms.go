package contract

import (
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// conjuncts flattens a & b and follows references, down to single terms.
// It reads the type as written, because evaluation treats [...T] as [] and a
// default as the value.
func conjuncts(v cue.Value, depth int) ([]cue.Value, error) {
	if depth > maxShapeDepth {
		return nil, unsupported(v, "a recursive type")
	}
	if _, path := v.ReferencePath(); len(path.Selectors()) > 0 && !isBuiltin(v) {
		target := cue.Dereference(v)
		last := path.Selectors()[len(path.Selectors())-1]
		if last.IsString() && !isLiteral(target) {
			return nil, unsupported(v, "one field's value in another (to share a type, name it with #)")
		}
		return conjuncts(target, depth+1)
	}
	op, args := v.Expr()
	_, hasDefault := v.Default()
	switch {
	case op == cue.NoOp && hasDefault && !v.IsConcrete() && len(args) == 1 && depth < maxShapeDepth && !sameSource(v, args[0]):
		return conjuncts(args[0], depth+1) // *d | T, where T covers d
	case op != cue.AndOp:
		return []cue.Value{v}, nil
	}
	var terms []cue.Value
	for _, arg := range args {
		inner, err := conjuncts(arg, depth+1)
		if err != nil {
			return nil, err
		}
		terms = append(terms, inner...)
	}
	return terms, nil
}

// definitionName returns "Note" for #Note and for *d | #Note, and otherwise "".
func definitionName(v cue.Value) string {
	_, path := unwrap(v).ReferencePath()
	if names := path.Selectors(); len(names) > 0 && names[len(names)-1].IsDefinition() {
		return strings.TrimLeft(names[len(names)-1].String(), "_#")
	}
	return ""
}

// unwrap returns the one expression that v consists of, such as T in *d | T, or else v.
func unwrap(v cue.Value) cue.Value {
	if op, args := v.Expr(); op == cue.NoOp && len(args) == 1 {
		return args[0]
	}
	return v
}

func sameSource(a, b cue.Value) bool { return a.Source() == b.Source() }

func isLiteral(v cue.Value) bool {
	return v.IsConcrete() && v.Kind()&(cue.NullKind|cue.BoolKind|cue.NumberKind|cue.StringKind) != 0 && v.Err() == nil
}

func isDisjunction(v cue.Value) bool { return len(disjuncts(v)) > 0 }

// disjuncts returns the branches of a | b, or of a call that comes to one, such as or(list).
func disjuncts(v cue.Value) []cue.Value {
	op, args := v.Expr()
	if op == cue.CallOp {
		op, args = v.Eval().Expr()
	}
	if op != cue.OrOp {
		return nil
	}
	return args
}

// kindOf trusts the source over the evaluator, which reports a struct or list
// as an error when a member of it is still incomplete.
func kindOf(term cue.Value) cue.Kind {
	switch literalOf(term).(type) {
	case *ast.ListLit:
		return cue.ListKind
	case *ast.StructLit:
		return cue.StructKind
	}
	return term.IncompleteKind()
}

func literalOf(term cue.Value) ast.Node {
	source := term.Source()
	if field, ok := source.(*ast.Field); ok {
		return field.Value
	}
	return source
}

func literal(v cue.Value) (*jsontree.Value, error) {
	data, err := v.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return jsontree.Parse(data)
}
