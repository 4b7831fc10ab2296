package cueload

import (
	"encoding/json"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/errors"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/contract"
)

// positionDepth is how deep positions are recorded: enough for contributes/methods/NAME/acceptance/N.
const positionDepth = 5

type exporter struct {
	positions Positions
	schema    cue.Value
	opened    cue.Value // the source again, with no struct closed
}

// export walks a value that was unified with its schema, beside the value as
// written, which has the positions and the untouched contracts.
func (e exporter) export(v, written cue.Value, path []cue.Selector) (*jsontree.Value, error) {
	if written.Exists() && written.Pos().IsValid() && len(path) > 0 && len(path) <= positionDepth {
		e.positions[joined(path, "/")] = written.Pos().String()
	}
	if mark := v.Attribute("contract"); mark.Err() == nil {
		return e.contract(written, path, mark.Contents() == "partial")
	}
	if chosen, ok := v.Default(); ok {
		v = chosen
	}
	switch v.Kind() {
	case cue.StructKind:
		return e.object(v, written, path)
	case cue.ListKind:
		return e.list(v, written, path)
	}
	if err := v.Validate(cue.Concrete(true)); err != nil {
		return nil, err
	}
	data, err := v.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return jsontree.Parse(data)
}

func (e exporter) object(v, written cue.Value, path []cue.Selector) (*jsontree.Value, error) {
	if err := e.refuseIgnored(written, path); err != nil {
		return nil, err
	}
	fields, err := v.Fields(cue.Optional(true))
	if err != nil {
		return nil, err
	}
	object := jsontree.NewObject()
	for fields.Next() {
		name := fields.Selector().Unquoted()
		inner := append(slices.Clip(path), cue.Str(name))
		switch fields.Selector().ConstraintType() {
		case cue.OptionalConstraint:
			continue
		case cue.RequiredConstraint:
			return nil, errors.Newf(written.Pos(), "%s is required", joined(inner, "."))
		}
		value, err := e.export(fields.Value(), written.LookupPath(cue.MakePath(cue.Str(name))), inner)
		if err != nil {
			return nil, err
		}
		object.Members = append(object.Members, jsontree.Member{Name: name, Value: value})
	}
	return object, nil
}

// refuseIgnored finds what CUE accepts in a struct of data, and nothing would
// read: a mark, or an unknown field in an item of [...{}] & list.MinItems(1).
func (e exporter) refuseIgnored(written cue.Value, path []cue.Selector) error {
	if marks := written.Attributes(cue.DeclAttr); len(marks) > 0 {
		return errors.Newf(written.Pos(), "%s marks nothing here; it goes inside a struct of an output or a record", marks[0])
	}
	if len(path) == 0 || path[len(path)-1].IsString() {
		return nil
	}
	known := fieldsAt(e.schema, labels(path))
	for fields, err := written.Fields(); err == nil && len(known) > 0 && fields.Next(); {
		if name := fields.Selector().Unquoted(); !slices.Contains(known, name) {
			return errors.Newf(fields.Value().Pos(), "%s.%s: %s", joined(path, "."), name, notAllowed(name, known))
		}
	}
	return nil
}

func (e exporter) list(v, written cue.Value, path []cue.Selector) (*jsontree.Value, error) {
	items, err := v.List()
	if err != nil {
		return nil, err
	}
	list := jsontree.NewList()
	for i := 0; items.Next(); i++ {
		item, err := e.export(items.Value(), written.LookupPath(cue.MakePath(cue.Index(i))), append(slices.Clip(path), cue.Index(i)))
		if err != nil {
			return nil, err
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

func (e exporter) contract(written cue.Value, at []cue.Selector, partial bool) (*jsontree.Value, error) {
	compile := contract.Compile
	if partial {
		compile = contract.CompilePartial
	}
	shape, err := compile(written)
	if err != nil && strings.Contains(err.Error(), "field not allowed") {
		// CUE wrongly closes the T of {#A, x: [...T]} when T is looked at with no list to apply it to.
		shape, err = compile(e.opened.LookupPath(cue.MakePath(at...)))
	}
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(shape)
	if err != nil {
		return nil, err
	}
	return jsontree.Parse(data)
}

func joined(path []cue.Selector, separator string) string {
	return strings.Join(labels(path), separator)
}

func labels(path []cue.Selector) []string {
	names := make([]string, len(path))
	for i, selector := range path {
		if names[i] = selector.String(); selector.IsString() {
			names[i] = selector.Unquoted()
		}
	}
	return names
}
