package compat_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// surface lists, one on a line and sorted, the names that a program may rely on.
func surface(t *testing.T) []string {
	lines := slices.Concat(sdkSurface(t), manifestSurface(t), pluginSurface(t), commandSurface(commandIn(t, t.TempDir())))
	return slices.Compact(slices.Sorted(slices.Values(lines)))
}

var abiFunction = regexp.MustCompile(`(?m)^//go:wasm(import|export) (.*)$`)

func sdkSurface(t *testing.T) (lines []string) {
	files, _ := filepath.Glob(hosttest.Repo("sdk", "*.go"))
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		for _, match := range abiFunction.FindAllStringSubmatch(hosttest.Read(t, name), -1) {
			lines = append(lines, "abi "+match[1]+" "+match[2])
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		hosttest.Must(t, err)
		ast.FileExports(file)
		ast.Inspect(file, func(node ast.Node) bool {
			found := declared(node)
			lines = append(lines, found...)
			return found == nil
		})
	}
	return lines
}

// declared returns the lines for a declaration of the sdk, without the names of parameters.
func declared(node ast.Node) (lines []string) {
	typesOf := func(list *ast.FieldList) string {
		var all []string
		for i := 0; list != nil && i < len(list.List); i++ {
			all = append(all, slices.Repeat([]string{types.ExprString(list.List[i].Type)}, max(1, len(list.List[i].Names)))...)
		}
		return "(" + strings.Join(all, ", ") + ")"
	}
	switch node := node.(type) {
	case *ast.FuncDecl:
		if receiver := typesOf(node.Recv); node.Recv == nil || ast.IsExported(strings.TrimLeft(receiver, "(*")) {
			return []string{fmt.Sprintf("sdk func %s %s%s %s", receiver, node.Name, typesOf(node.Type.Params),
				typesOf(node.Type.Results))}
		}
		return []string{}
	case *ast.ValueSpec:
		return []string{"sdk const " + node.Names[0].Name}
	case *ast.TypeSpec:
		fields, isStruct := node.Type.(*ast.StructType)
		if !isStruct {
			return []string{fmt.Sprintf("sdk type %s %s", node.Name, types.ExprString(node.Type))}
		}
		for _, field := range fields.Fields.List {
			lines = append(lines, fmt.Sprintf("sdk field %s %s %s", node.Name, field.Names, types.ExprString(field.Type)))
			if field.Tag != nil {
				name, _, _ := strings.Cut(strings.Split(field.Tag.Value, `"`)[1], ",")
				lines[len(lines)-1] += " as " + name
			}
		}
		return append(lines, fmt.Sprintf("sdk type %s struct", node.Name))
	}
	return nil
}

var manifestRow = regexp.MustCompile("(?m)^## (.*)$|^\\| `([^`]+)`")

func manifestSurface(t *testing.T) (lines []string) {
	var section string
	for _, match := range manifestRow.FindAllStringSubmatch(hosttest.Read(t, hosttest.Repo("docs", "manifest.md")), -1) {
		if match[1] != "" {
			section = match[1]
		} else {
			lines = append(lines, "manifest "+section+" "+match[2])
		}
	}
	return lines
}

func pluginSurface(t *testing.T) (lines []string) {
	c := hosttest.Config(t.TempDir())
	c.Plugins = []string{"all"}
	for _, p := range hosttest.Open(t, c).Plugins {
		for name, tool := range p.Tools {
			lines = slices.Concat(lines, fieldsOf("argument "+name+" ", tool.Input), fieldsOf("result "+name+" ", tool.Output))
			var required []string
			for _, field := range tool.Input.Fields {
				if field.Required {
					required = append(required, field.Name)
				}
			}
			lines = append(lines, fmt.Sprintf("tool %s requires %s", name, slices.Sorted(slices.Values(required))))
		}
		for name, command := range p.Commands {
			lines = append(lines, fieldsOf("result proviso "+p.Name+" "+name+" ", command.Output)...)
		}
		for name := range maps.Keys(p.Prompts) {
			lines = append(lines, "prompt "+name)
		}
		for name, setting := range p.Settings {
			lines = append(lines, strings.TrimSpace("setting "+p.Name+"."+name+" "+setting.Env))
		}
		for _, resource := range p.Resources {
			lines = append(lines, "resource "+resource.URI)
		}
		for _, template := range p.Templates {
			lines = append(lines, "resource "+template.URITemplate)
		}
	}
	return lines
}

// fieldsOf returns a line for each field that has none of its own.
func fieldsOf(path string, shape *contract.Shape) (lines []string) {
	if shape.Item != nil {
		return fieldsOf(path+"[]", shape.Item)
	}
	for _, field := range shape.Fields {
		lines = append(lines, fieldsOf(path+"."+field.Name, field.Shape)...)
	}
	if lines == nil && !strings.HasSuffix(path, " ") {
		return []string{strings.TrimSpace(fmt.Sprint(path, " ", shape.Type))}
	}
	return lines
}

var (
	helpFlag     = regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`)
	helpCommands = regexp.MustCompile(`Available Commands:\n((?:  .*\n)+)`)
)

// commandSurface reads the help of a command, and of those under it.
func commandSurface(proviso func(...string) string, command ...string) (lines []string) {
	help, name := proviso(append([]string{"help"}, command...)...),
		strings.Join(append([]string{"command proviso"}, command...), " ")
	if command == nil {
		help += proviso("help", "flags")
	}
	for _, flag := range helpFlag.FindAllStringSubmatch(help, -1) {
		lines = append(lines, name+" "+flag[1])
	}
	if listed := helpCommands.FindStringSubmatch(help); listed != nil {
		for line := range strings.Lines(listed[1]) {
			lines = append(lines, commandSurface(proviso, append(slices.Clip(command), strings.Fields(line)[0])...)...)
		}
	}
	return append(lines, name)
}
