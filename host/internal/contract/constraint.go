package contract

import (
	"encoding/json"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/errors"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

var scalarTypes = map[cue.Kind]Type{
	cue.TopKind:                    Any,
	cue.NullKind:                   Null,
	cue.BoolKind:                   Boolean,
	cue.IntKind:                    Integer,
	cue.FloatKind:                  Number,
	cue.NumberKind:                 Number,
	cue.StringKind:                 String,
	cue.StringKind | cue.BytesKind: String,
}

func scalar(v cue.Value, kind cue.Kind, terms []cue.Value) (*Shape, error) {
	if err := v.Err(); err != nil {
		return nil, broken(v, err)
	}
	typ, ok := scalarTypes[kind]
	if !ok {
		return nil, unsupported(v, "the type "+kind.String())
	}
	shape := &Shape{Type: typ}
	for _, term := range terms {
		if isLiteral(term) && typ != Null {
			value, err := literal(term)
			return &Shape{Type: typ, Enum: []*jsontree.Value{value}}, err
		}
		if err := shape.constrain(term); err != nil {
			return nil, err
		}
	}
	return shape, nil
}

func isBuiltin(v cue.Value) bool { return builtinName(v) != "" }

// builtinName returns "time.Time" and the like for a reference into CUE's standard library.
func builtinName(v cue.Value) string {
	root, path := v.ReferencePath()
	if !root.Exists() || root.BuildInstance() == nil {
		return ""
	}
	if pkg := root.BuildInstance().ImportPath; pkg != "" && !strings.ContainsAny(pkg, ":.") && pkg != "_" {
		return pkg + "." + path.String()
	}
	return ""
}

// constrain adds one term, such as >0, =~"^a" or list.MaxItems(3).
func (s *Shape) constrain(term cue.Value) error {
	op, args := term.Expr()
	switch {
	case op == cue.NoOp:
		return nil
	case builtinName(term) == "time.Time":
		s.DateTime = true
		return nil
	case op == cue.CallOp && len(args) == 2 && isLiteral(args[1]):
		return s.constrainLength(term, builtinName(args[0]), args[1])
	case len(args) != 1 || !isLiteral(args[0]):
		return unsupported(term, fmt.Sprint(term))
	}
	operand, err := literal(args[0])
	if err != nil {
		return err
	}
	switch op {
	case cue.NotEqualOp:
		s.Except = append(s.Except, operand)
	case cue.RegexMatchOp, cue.NotRegexMatchOp:
		compiled, err := regexp.Compile(operand.Text)
		if err != nil {
			return errors.Newf(term.Pos(), "%v", err)
		}
		s.Patterns = append(s.Patterns, Pattern{compiled, op == cue.NotRegexMatchOp, stepsOf(compiled)})
	case cue.LessThanOp, cue.LessThanEqualOp, cue.GreaterThanOp, cue.GreaterThanEqualOp:
		if operand.Kind != jsontree.Number {
			return unsupported(term, "a bound on text")
		}
		s.Bounds = append(s.Bounds, Bound{op.String(), json.Number(operand.Text)})
	default:
		return unsupported(term, fmt.Sprint(term))
	}
	return nil
}

func stepsOf(pattern *regexp.Regexp) int {
	parsed, _ := syntax.Parse(pattern.String(), syntax.Perl) // it has compiled once
	program, _ := syntax.Compile(parsed.Simplify())
	return len(program.Inst)
}

func (s *Shape) constrainLength(term cue.Value, builtin string, arg cue.Value) error {
	n, err := arg.Int64()
	switch {
	case err == nil && (builtin == "strings.MinRunes" || builtin == "list.MinItems"):
		s.MinLength = max(s.MinLength, int(n))
	case err == nil && (builtin == "strings.MaxRunes" || builtin == "list.MaxItems"):
		s.limitLength(int(n))
	default:
		return unsupported(term, fmt.Sprint(term))
	}
	return nil
}

func (s *Shape) limitLength(n int) {
	if s.MaxLength == nil || n < *s.MaxLength {
		s.MaxLength = &n
	}
}
