package hosttest

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/registry"
)

// GoTypeDrift compares each struct that the plugin in the current folder marks @go(type=T) with its Go type,
// of which values must hold one. It returns their differences, sorted. The compiler checks only generated types.
func GoTypeDrift(t *testing.T, values ...any) []string {
	t.Helper()
	pkg, err := registry.Folder(".")
	Must(t, err)
	m, err := mount.LoadManifest(t.Context(), pkg)
	Must(t, err)
	d := drift{types: map[string]reflect.Type{}, found: map[string]bool{}}
	for _, v := range values {
		d.types[reflect.TypeOf(v).String()] = reflect.TypeOf(v)
	}
	for _, c := range m.Collections {
		d.walk(c.Record)
	}
	for _, tool := range m.Tools {
		d.walk(tool.Input)
		d.walk(tool.Output)
	}
	for _, command := range m.Commands {
		d.walk(command.Input)
		d.walk(command.Output)
	}
	return slices.Sorted(maps.Keys(d.found))
}

type drift struct {
	types map[string]reflect.Type
	found map[string]bool
}

func (d drift) notef(format string, args ...any) { d.found[fmt.Sprintf(format, args...)] = true }

// walk finds the structs that have a Go type, embedded ones too.
func (d drift) walk(s *contract.Shape) {
	if s == nil {
		return
	}
	parts := map[[2]string][]contract.Field{} // by definition and Go type
	for _, f := range s.Fields {
		if f.Go.EmbeddedType == "" {
			d.walk(f.Shape)
			continue
		}
		from := [2]string{f.Go.Embedded, f.Go.EmbeddedType}
		parts[from] = append(parts[from], f)
	}
	for from, fields := range parts {
		if goType := d.types[from[1]]; goType != nil {
			d.compareFields("#"+from[0], fields, goType)
		} else {
			d.notef("the test has no value of %s", from[1])
		}
	}
	for _, inner := range append([]*contract.Shape{s.Item, s.Rest}, s.Branches...) {
		d.walk(inner)
	}
}

var kinds = map[contract.Type][]reflect.Kind{
	contract.Boolean: {reflect.Bool}, contract.Integer: {reflect.Int, reflect.Int64}, contract.Number: {reflect.Float64},
	contract.String: {reflect.String}, contract.List: {reflect.Slice}, contract.Object: {reflect.Struct, reflect.Map},
}

func (d drift) compare(at string, s *contract.Shape, goType reflect.Type) {
	switch kind := goType.Kind(); {
	case kind == reflect.Pointer:
		d.compare(at, s, goType.Elem())
	case !slices.Contains(kinds[s.Type], kind):
		d.notef("%s is %s in Go", at, goType)
	case kind == reflect.Slice:
		d.compare(at+"[]", s.Item, goType.Elem())
	case kind == reflect.Map && s.Rest != nil:
		d.compare(at+"[]", s.Rest, goType.Elem())
	case kind == reflect.Struct:
		d.compareFields(at, s.Fields, goType)
	}
}

func (d drift) compareFields(at string, fields []contract.Field, goType reflect.Type) {
	fields = slices.Clone(fields)
	for _, goField := range reflect.VisibleFields(goType) {
		if goField.Anonymous || !goField.IsExported() {
			continue
		}
		name, option, _ := strings.Cut(goField.Tag.Get("json"), ",")
		i := slices.IndexFunc(fields, func(f contract.Field) bool {
			return f.Name == name || name == "" && strings.EqualFold(f.Name, goField.Name)
		})
		if i < 0 {
			d.notef("%s lacks %s", at, goField.Name)
			continue
		}
		if fields[i].Required && option != "" {
			d.notef("%s.%s is required, and Go may omit it", at, name)
		}
		d.compare(at+"."+fields[i].Name, fields[i].Shape, goField.Type)
		fields = slices.Delete(fields, i, i+1)
	}
	for _, f := range fields {
		d.notef("%s.%s is not in Go", at, f.Name)
	}
}
