package contract

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// maxViolations is as many as a caller can use in one repair.
const maxViolations = 20

// Checking is linear in the value, but a contract chooses the factor. A unit
// of work is one step of a pattern on one byte; the most is a few seconds.
const (
	maxWork        = 300_000_000
	workForValue   = 50
	workForDefault = 30 // for each of its bytes
)

// Report is the outcome of checking a value.
type Report struct {
	// Value is the checked value with defaults filled in. It shares
	// unchanged parts with the input, which is never modified.
	Value      *jsontree.Value
	Violations []Violation
	// Claims are the objects in Value that the contract marks as claims.
	Claims []*jsontree.Value
}

// OK reports whether the value satisfies the contract.
func (r Report) OK() bool { return len(r.Violations) == 0 }

// Check gives CUE's verdict on v.
func (s *Shape) Check(v *jsontree.Value) Report { return s.run(v, exact) }

// CheckEncoded is Check for a value that a plugin encoded. It reads null as
// an absent option, or as an empty list or map, as Go writes nil.
func (s *Shape) CheckEncoded(v *jsontree.Value) Report { return s.run(v, encoded) }

// CheckArguments is Check for a value that a model or a person wrote. It
// accepts other spellings of a value where they can mean only one thing.
func (s *Shape) CheckArguments(v *jsontree.Value) Report { return s.run(v, spoken) }

type mode uint8

const (
	exact mode = iota
	encoded
	spoken
)

func (s *Shape) run(v *jsontree.Value, mode mode) Report {
	c := checker{mode: mode, work: new(int)}
	if c.Value = c.check(s, v); *c.work > maxWork {
		c.Violations = []Violation{{Problem: "takes too much work to check against its contract."}}
	}
	return c.Report
}

type checker struct {
	Report
	mode mode
	path []step
	work *int
}

// afford reports whether the check can go on after some more work.
func (c *checker) afford(work int) bool {
	*c.work += work
	return *c.work <= maxWork
}

// step is a member's name, or else an item's index.
type step struct {
	name  string
	index int
}

func (c *checker) within(s step, shape *Shape, v *jsontree.Value) *jsontree.Value {
	c.path = append(c.path, s)
	v = c.check(shape, v)
	c.path = c.path[:len(c.path)-1]
	return v
}

// refuse records a violation at the current path, or at its member if one is named.
func (c *checker) refuse(member string, violation Violation) {
	if len(c.Violations) == maxViolations {
		return
	}
	var path strings.Builder
	for _, s := range c.path {
		if s.index >= 0 {
			path.WriteString("[" + strconv.Itoa(s.index) + "]")
		} else {
			path.WriteString("." + shown(s.name))
		}
	}
	if member != "" {
		path.WriteString("." + shown(member))
	}
	violation.Field = strings.TrimPrefix(path.String(), ".")
	c.Violations = append(c.Violations, violation)
}

func (c *checker) check(s *Shape, v *jsontree.Value) *jsontree.Value {
	work := workForValue + len(s.Enum) + len(s.Fields)*(1+len(v.Members)) + len(v.Text)/8
	for _, p := range s.Patterns {
		work += p.Steps * len(v.Text)
	}
	if len(c.Violations) == maxViolations || !c.afford(work) {
		return v
	}
	if s.Type == Union {
		return c.union(s, v)
	}
	if !s.admitsKind(v) {
		respelled := respell(s, v, c.mode)
		if respelled == nil {
			c.refuse("", mismatch(s, v))
			return v
		}
		v = respelled
	}
	switch s.Type {
	case Object:
		return c.object(s, v)
	case List:
		return c.list(s, v)
	}
	if !s.admitsScalar(v) {
		c.refuse("", mismatch(s, v))
	}
	return v
}

func (c *checker) list(s *Shape, v *jsontree.Value) *jsontree.Value {
	if !s.admitsLength(len(v.Items)) {
		c.refuse("", mismatch(s, v))
		return v
	}
	out := v.Copy()
	for i, item := range v.Items {
		out.Items[i] = c.within(step{index: i}, s.Item, item)
	}
	return out
}

func (c *checker) object(s *Shape, v *jsontree.Value) *jsontree.Value {
	out := &jsontree.Value{Kind: jsontree.Object, Members: make([]jsontree.Member, 0, len(v.Members))}
	for _, m := range v.Members {
		shape, field := s.Rest, s.Field(m.Name)
		if field != nil {
			shape = field.Shape
		}
		switch {
		case shape == nil:
			if len(c.Violations) < maxViolations {
				c.refuse(m.Name, unknownField(s, m.Name))
			}
		case m.Value.Kind == jsontree.Null && c.mode != exact && field != nil && !field.Required && !shape.admitsNull():
			// null stands for an option that was left out
		default:
			m.Value = c.within(step{m.Name, -1}, shape, m.Value)
			out.Members = append(out.Members, m)
		}
	}
	for _, field := range s.Fields {
		switch {
		case out.Get(field.Name) != nil:
		case field.Required:
			c.refuse(field.Name, Violation{Problem: fmt.Sprintf("is required: %s.", field.Shape.describe())})
		case field.Default != nil && c.afford(workForDefault*len(field.Default)):
			if value, err := jsontree.Parse(field.Default); err == nil {
				out.Set(field.Name, c.within(step{field.Name, -1}, field.Shape, value))
			}
		}
	}
	if s.Claim {
		c.Claims = append(c.Claims, out)
	}
	return out
}

// union takes a branch that admits v. If several do, one that holds claims
// wins, so that a looser branch cannot hide them. If none does, it reports on
// the branch that v was most likely meant for.
func (c *checker) union(s *Shape, v *jsontree.Value) *jsontree.Value {
	candidates := slices.DeleteFunc(slices.Clone(s.Branches), func(b *Shape) bool { return !b.admitsKind(v) })
	sameKind := len(candidates) > 0
	if !sameKind {
		candidates = s.Branches
	}
	// Wording a failure is slow, so a branch with another tag is tried only if no other passes.
	trials := make([]*checker, len(candidates))
	best := c.nearest(candidates, trials, v, func(branch *Shape) bool { return !branch.hasOtherTag(v) })
	if best == nil || !best.OK() {
		best = c.nearest(candidates, trials, v, func(*Shape) bool { return true })
	}
	if !best.OK() && (!sameKind || v.Kind < jsontree.List) {
		c.refuse("", mismatch(s, v))
		return v
	}
	c.Violations = append(c.Violations, best.Violations[:min(len(best.Violations), maxViolations-len(c.Violations))]...)
	c.Claims = append(c.Claims, best.Claims...)
	return best.Value
}

// nearest returns the best trial of v against the wanted branches. It adds to trials those that it makes.
func (c *checker) nearest(branches []*Shape, trials []*checker, v *jsontree.Value, wanted func(*Shape) bool) (best *checker) {
	for i, branch := range branches {
		if !wanted(branch) {
			continue
		}
		if trials[i] == nil {
			trials[i] = &checker{mode: c.mode, path: c.path, work: c.work}
			trials[i].Value = trials[i].check(branch, v)
		}
		if trial := trials[i]; best == nil || trial.distance() < best.distance() ||
			trial.distance() == best.distance() && len(trial.Claims) > len(best.Claims) {
			best = trial
		}
	}
	return best
}

// hasOtherTag reports whether the first field that must be one exact string is another string in v.
func (s *Shape) hasOtherTag(v *jsontree.Value) bool {
	for _, field := range s.Fields {
		if tags := field.Shape.Enum; len(tags) == 1 && field.Shape.Type == String {
			tag := v.GetString(field.Name)
			return tag != "" && tag != tags[0].Text
		}
	}
	return false
}

// distance is 0 for a value that passed. A wrong tag, such as kind: "job",
// counts for more than any number of other faults.
func (c *checker) distance() int {
	distance := len(c.Violations)
	if slices.ContainsFunc(c.Violations, func(v Violation) bool { return v.wrongTag }) {
		distance += maxViolations
	}
	return distance
}
