// Package cueload turns CUE files into JSON, under one of Proviso's schemas.
package cueload

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/parser"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/schemas"
)

// Source is CUE to be read as one value.
type Source struct {
	Schema string            // a definition in package schemas, such as "#Plugin"
	Main   string            // the file to blame for something missing at the top level
	Files  map[string]string // by the name to show in errors
}

// Document is an evaluated Source. Each @contract in it is a contract.Shape.
type Document struct {
	Data      json.RawMessage `json:"data"`
	Positions Positions       `json:"positions"`
}

// Positions holds "file:line:column" by path, for the outer fields of a document.
type Positions map[string]string

// At returns where the field at path is, or else its nearest parent.
func (p Positions) At(path ...string) string {
	for ; len(path) > 0; path = path[:len(path)-1] {
		if at, ok := p[strings.Join(path, "/")]; ok {
			return at
		}
	}
	return p[""]
}

// Trusted evaluates in this process. CUE cannot be interrupted, so anything
// that a stranger may have written goes to Isolated instead.
func Trusted(source Source) (Document, error) {
	ctx := cuecontext.New()
	schema, err := definition(ctx, source.Schema)
	if err != nil {
		return Document{}, err
	}
	written, err := compile(ctx, source.Files, vetSyntax)
	if err != nil {
		return Document{}, source.explain(schema, written, err)
	}
	opened, err := compile(ctx, source.Files, openStructs)
	if err != nil {
		return Document{}, source.explain(schema, written, err)
	}
	checked := schema.Unify(opened)
	if err := checked.Validate(); err != nil {
		return Document{}, source.explain(schema, written, err)
	}
	e := exporter{positions: Positions{"": source.Main + ":1:1"}, schema: schema, opened: opened}
	data, err := e.export(checked, written, nil)
	if err != nil {
		return Document{}, source.explain(schema, written, err)
	}
	return Document{data.JSON(), e.positions}, nil
}

// Shape compiles one of the schemas as a contract.
func Shape(name string) (*contract.Shape, error) {
	schema, err := definition(cuecontext.New(), name)
	if err != nil {
		return nil, err
	}
	return contract.Compile(schema)
}

// ABI evaluates the schemas of the ABI.
func ABI() (cue.Value, error) { return builtin(cuecontext.New(), schemas.ABI()) }

func definition(ctx *cue.Context, name string) (cue.Value, error) {
	all, err := builtin(ctx, schemas.Formats())
	if err != nil {
		return cue.Value{}, err
	}
	return all.LookupPath(cue.ParsePath(name)), nil
}

func builtin(ctx *cue.Context, sources map[string]string) (cue.Value, error) {
	files := map[string]string{}
	for name, source := range sources {
		files["(schemas)/"+name] = source
	}
	all, err := compile(ctx, files, func(*ast.File) error { return nil })
	if err != nil {
		return cue.Value{}, fmt.Errorf("the built-in schemas: %w", err)
	}
	return all, nil
}

// compile joins files into one package, whether or not they name one.
func compile(ctx *cue.Context, files map[string]string, prepare func(*ast.File) error) (cue.Value, error) {
	instance := build.NewContext().NewInstance("", nil)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := parser.ParseFile(name, text.WithLF(files[name]), parser.ParseComments)
		if err != nil {
			return cue.Value{}, err
		}
		if err := prepare(file); err != nil {
			return cue.Value{}, err
		}
		file.Decls = slices.DeleteFunc(file.Decls, func(d ast.Decl) bool { _, ok := d.(*ast.Package); return ok })
		file.Decls = slices.Insert(file.Decls, 0, ast.Decl(&ast.Package{Name: ast.NewIdent("source")}))
		if err := instance.AddSyntax(file); err != nil {
			return cue.Value{}, err
		}
	}
	value := ctx.BuildInstance(instance)
	return value, value.Err()
}

// openStructs ends every struct in "...", so that the schema can fill its
// defaults into one that the author shared as a definition, which CUE closes.
func openStructs(file *ast.File) error {
	ast.Walk(file, nil, func(node ast.Node) {
		if literal, ok := node.(*ast.StructLit); ok {
			literal.Elts = append(literal.Elts, &ast.Ellipsis{})
		}
	})
	return nil
}
