package store

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// selection is the FROM and WHERE of a statement.
type selection struct {
	collection
	from, where string
	args        []any
	rank        string // what to order by, for a search
}

// everything spells the collection's name out, so that its partial indexes can be used.
func everything(c collection) selection {
	return selection{collection: c, from: "records", where: "collection = '" + c.name + "'"}
}

func byID(d dialect, c collection, ids []string) selection {
	s, keys := everything(c), make([]string, len(ids))
	for i, id := range ids {
		keys[i] = keyOf(id)
	}
	d.among(&s, keys)
	return s
}

// bind adds an argument, and returns its placeholder.
func (s *selection) bind(arg any) string {
	s.args = append(slices.Clip(s.args), arg)
	return "$" + strconv.Itoa(len(s.args))
}

func (s *selection) and(condition string) { s.where += " AND " + condition }

// maxAlternatives is how many values a filter may list for one field.
const maxAlternatives = 100

// anyOf adds the condition that the field passes the test for one of the values.
func (s *selection) anyOf(field string, values []*jsontree.Value, test func(*selection, string, *jsontree.Value)) {
	outer, alternatives := s.where, []string{"FALSE"}
	for _, value := range values {
		s.where = "TRUE"
		test(s, field, value)
		alternatives = append(alternatives, s.where)
	}
	s.where = outer
	s.and("(" + strings.Join(alternatives, " OR ") + ")")
}

func isList(c manifest.Collection, field string) bool {
	return c.Record.At(field).Type == contract.List
}

func (c collection) indexed(field string) error {
	if slices.Contains(c.Indexes, field) {
		return nil
	}
	return fault.New(fault.Invalid, "%.100q is not an index of %s; its indexes are %q.", field, c.name, c.Indexes)
}

func (t *Tx) selection(name string, f abi.Query) (selection, error) {
	c, err := t.collection(name, false)
	if err != nil {
		return selection{}, err
	}
	s := everything(c)
	if f.Scope != "" {
		s.and("scope = " + s.bind(keyOf(f.Scope)))
	}
	for _, field := range sortedKeys(f.Where) {
		if err := c.indexed(field); err != nil {
			return s, err
		}
		values := []*jsontree.Value{f.Where[field]}
		if value := values[0]; value != nil && value.Kind == jsontree.List {
			values = value.Items
		}
		switch {
		case len(values) > maxAlternatives:
			return s, fault.New(fault.Invalid, "A filter takes at most %d values for %s.", maxAlternatives, field)
		case isList(c.Collection, field):
			t.store.engine.contains(&s, field, values)
		case len(values) == 1: // as a plain condition, an index can serve it in order
			t.store.engine.equal(&s, field, values[0])
		default:
			t.store.engine.oneOf(&s, field, values)
		}
	}
	if f.Search != "" {
		if len(c.Search) == 0 {
			return s, fault.New(fault.Invalid, "The collection %s declares no fields to search.", c.name)
		}
		if stems := stemsOf(f.Search); f.AllWords && len(stems) > 0 {
			t.store.engine.matchAll(&s, stems)
		} else {
			t.store.engine.match(&s, stems)
		}
	}
	return s, nil
}

func stemsOf(search string) []string {
	const maxStems = 32
	stems := []string{}
	for _, word := range text.Query(search) {
		if len(stems) < maxStems {
			stems = append(stems, keyOf(word.Stem))
		}
	}
	return stems
}

// columns returns the expression for a record, or for only some of its fields.
func (c collection) columns(d dialect, fields []string) (string, error) {
	if len(fields) == 0 {
		return "body", nil
	}
	var pairs []string
	for _, field := range c.Record.FieldNames() {
		if slices.Contains(fields, field) && !strings.ContainsFunc(field, func(r rune) bool { return r < ' ' || strings.ContainsRune(`'"\`, r) }) {
			pairs = append(pairs, fmt.Sprintf(`"%s":' || coalesce(%s, 'null') || '`, field, d.member(field)))
		}
	}
	if len(pairs) < len(fields) {
		return "", fault.New(fault.Invalid, "The fields of %s are %q; got %.100q.", c.name, c.Record.FieldNames(), fields)
	}
	return "'{" + strings.Join(pairs, ",") + "}'", nil
}
