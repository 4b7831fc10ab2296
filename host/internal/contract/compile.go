package contract

import (
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/errors"
)

// Limits on one contract.
const (
	maxShapeDepth = 24
	maxShapes     = 5000
)

// Compile returns the shape of a CUE type. A struct refuses members that it
// does not name, unless it ends in "..." or has a [string] pattern.
// Errors are CUE errors, with positions.
func Compile(v cue.Value) (*Shape, error) {
	return (&compiler{}).shape(v, 0)
}

// CompilePartial is Compile for a constraint on values of some larger type:
// its structs say nothing of the members that they do not name.
func CompilePartial(v cue.Value) (*Shape, error) {
	return (&compiler{partial: true}).shape(v, 0)
}

type compiler struct {
	partial bool
	shapes  int
}

func unsupported(v cue.Value, what string) error {
	return errors.Newf(v.Pos(), "a contract cannot use %s; test that in the plugin's code or in a contributed check", what)
}

// broken explains a type that CUE itself cannot evaluate.
func broken(v cue.Value, err error) error {
	switch message := err.Error(); {
	case strings.Contains(message, "structural cycle"):
		return unsupported(v, "a recursive type")
	case strings.Contains(message, "non-concrete value"):
		return unsupported(v, "one field's value in another")
	}
	return err
}

func (c *compiler) shape(v cue.Value, depth int) (*Shape, error) {
	shape, err := c.structure(v, depth)
	if name := definitionName(v); err == nil && name != "" && !c.partial {
		shape.Name = name
		shape.GoType, _ = definitionHints(v)
	}
	return shape, err
}

func (c *compiler) structure(v cue.Value, depth int) (*Shape, error) {
	if c.shapes++; c.shapes > maxShapes || depth > maxShapeDepth {
		return nil, unsupported(v, "a recursive or very large type")
	}
	terms, err := conjuncts(v, 0)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(terms, isDisjunction); i >= 0 {
		return c.union(terms[i], slices.Delete(slices.Clone(terms), i, i+1), depth)
	}
	kind := cue.TopKind
	for _, term := range terms {
		kind &= kindOf(term)
	}
	switch kind {
	case cue.StructKind:
		return c.object(v, terms, depth)
	case cue.ListKind:
		return c.list(terms, depth)
	}
	return scalar(v, kind, terms)
}

// union compiles (a | b) & rest as (a & rest) | (b & rest).
func (c *compiler) union(disjunction cue.Value, rest []cue.Value, depth int) (*Shape, error) {
	union := &Shape{Type: Union}
	for _, branch := range disjuncts(disjunction) {
		for _, term := range rest {
			branch = branch.Unify(term)
		}
		if len(rest) > 0 && branch.Err() != nil {
			continue
		}
		shape, err := c.shape(branch, depth+1)
		if err != nil {
			return nil, err
		}
		union.add(shape)
	}
	switch len(union.Branches) {
	case 0:
		return nil, errors.Newf(disjunction.Pos(), "no value can satisfy this type")
	case 1:
		return union.Branches[0], nil
	}
	return union, nil
}

// add appends a branch, flattening unions and gathering literals of one type.
func (s *Shape) add(branch *Shape) {
	if branch.Type == Union {
		for _, inner := range branch.Branches {
			s.add(inner)
		}
		return
	}
	i := slices.IndexFunc(s.Branches, func(b *Shape) bool { return b.Type == branch.Type && b.Enum != nil })
	if i < 0 || branch.Enum == nil {
		s.Branches = append(s.Branches, branch)
		return
	}
	gathered := s.Branches[i]
	for _, value := range branch.Enum {
		if !contains(gathered.Enum, value) {
			gathered.Enum, gathered.Name, gathered.GoType = append(gathered.Enum, value), "", ""
		}
	}
	if branch.Name != "" && len(gathered.Enum) == len(branch.Enum) {
		gathered.Name, gathered.GoType = branch.Name, branch.GoType
	}
}

func (c *compiler) list(terms []cue.Value, depth int) (*Shape, error) {
	shape := &Shape{Type: List, Item: &Shape{}}
	var item cue.Value
	for _, term := range terms {
		if op, _ := term.Expr(); op != cue.NoOp {
			if err := shape.constrain(term); err != nil {
				return nil, err
			}
			continue
		}
		if term.IncompleteKind() == cue.TopKind {
			continue
		}
		each := term.LookupPath(cue.MakePath(cue.AnyIndex))
		fixed, _ := term.List()
		switch {
		case fixed.Next():
			return nil, errors.Newf(term.Pos(), "a contract's list is written [...T]; for a least length add & list.MinItems(n)")
		case !each.Exists():
			shape.limitLength(0)
		case item.Exists():
			item = item.Unify(each)
		default:
			item = each
		}
	}
	if !item.Exists() {
		return shape, nil
	}
	var err error
	shape.Item, err = c.shape(item, depth+1)
	return shape, err
}
