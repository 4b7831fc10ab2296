package anchor

import (
	"slices"
	"strings"
)

// declaration is a test, or something that holds tests. Indentation says which holds which.
type declaration struct {
	name    string
	kind    kind
	indent  int
	skipped bool
	parent  *declaration
}

type kind int

const (
	identifier kind = iota // matches exactly
	title                  // matches by its words
	computed               // is made at run time; its name is the part that is known to start it
)

// outline is the declarations of a file, in order.
type outline struct {
	declarations []*declaration
	// subtests says that a computed name can be cited only after that of the test which makes it.
	subtests bool
}

func (o *outline) add(d declaration) {
	if len(o.declarations) > 0 {
		d.parent = o.declarations[len(o.declarations)-1]
	}
	for d.parent != nil && d.parent.indent >= d.indent {
		d.parent = d.parent.parent
	}
	d.skipped = d.skipped || d.parent != nil && d.parent.skipped
	o.declarations = append(o.declarations, &d)
}

// separators join a name to that of what holds it. The longer ones come first.
var separators = []string{"::", " > ", " › ", " / ", ".", "/", "#", "$", ">", " ", "-"}

func (o *outline) find(name string) Result {
	if matches := o.matching(name); matches != nil {
		if slices.ContainsFunc(matches, func(d *declaration) bool { return !d.skipped }) {
			return found
		}
		return unknown("the test is there, but is marked to be skipped")
	}
	if before, _, ok := strings.Cut(name, "("); ok && strings.HasSuffix(name, ")") && slices.ContainsFunc(o.matching(before), isIdentifier) {
		return o.find(before)
	}
	if before, _, ok := strings.Cut(name, "["); ok && o.matching(before) != nil {
		return unknown("%q is there, but its cases are named only when it runs", before)
	}
	for _, d := range o.declarations {
		if d.kind == computed && o.mayYield(d, name) {
			return unknown("no test is written with that name, but the file makes some names only when it runs")
		}
		// It may be inherited, or named by a path that starts outside the file.
		if before, ok := strings.CutSuffix(name, d.name); ok && d.kind == identifier && !o.subtests &&
			(strings.HasSuffix(before, ".") || strings.HasSuffix(before, "::")) {
			return unknown("the file has %q, but not within %q", d.name, strings.TrimRight(before, ".:"))
		}
	}
	return missing("the file has no test of that name")
}

func isIdentifier(d *declaration) bool { return d.kind == identifier }

func (o *outline) matching(name string) (matches []*declaration) {
	folded := fold(name)
	for _, d := range o.declarations {
		if d.isNamed(name, folded) {
			matches = append(matches, d)
		}
	}
	return matches
}

// isNamed reports whether a name is that of d, alone or after those of what holds it.
func (d *declaration) isNamed(name, folded string) bool {
	switch d.kind {
	case identifier:
		before, ok := strings.CutSuffix(name, d.name)
		return ok && (before == "" || d.follows(before))
	case title:
		words := fold(d.name)
		if name == d.name || words != "" && folded == words {
			return true
		}
		if !strings.HasSuffix(folded, " "+words) {
			return false
		}
		for i := range name {
			if fold(name[i:]) == words && d.follows(name[:i]) {
				return true
			}
		}
	case computed:
	}
	return false
}

// follows reports whether some text is the name of something that holds d, and then a separator.
func (d *declaration) follows(text string) bool {
	for _, separator := range separators {
		before, ok := strings.CutSuffix(text, separator)
		for above := d.parent; ok && above != nil; above = above.parent {
			if above.isNamed(before, fold(before)) {
				return true
			}
		}
	}
	return false
}

// mayYield reports whether a computed declaration could give a test this name.
func (o *outline) mayYield(d *declaration, name string) bool {
	if !o.subtests {
		return strings.Contains(fold(name), fold(d.name))
	}
	for i := range name {
		if d.follows(name[:i]) {
			return true
		}
	}
	return false
}
