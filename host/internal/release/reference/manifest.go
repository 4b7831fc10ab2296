package reference

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"

	"github.com/proviso-mcp/proviso/schemas"
)

//go:embed manifest.md.tmpl
var manifestLayout string

// entry is a definition or one of its fields, as Markdown.
type entry struct {
	Name, Type, Doc string
	Rows            []entry
}

// definitions are those of the schemas, by name with its #.
type definitions map[string]*ast.Field

// Manifest returns the page: #Plugin, and each definition that it leads to.
func Manifest() ([]byte, error) {
	all, err := parse()
	if err != nil {
		return nil, err
	}
	var entries []entry
	for queue := []string{"#Plugin"}; len(entries) < len(queue); {
		name := queue[len(entries)]
		definition := all[name]
		entries = append(entries, entry{name[1:], all.typeOf(definition.Value), doc(definition), all.rows("", definition.Value)})
		for _, used := range all.usedIn(definition.Value) {
			if !slices.Contains(queue, used) {
				queue = append(queue, used)
			}
		}
	}
	return render(manifestLayout, nil, entries)
}

func parse() (definitions, error) {
	all := definitions{}
	for name, source := range schemas.Formats() {
		file, err := parser.ParseFile(name, source, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			if field, ok := decl.(*ast.Field); ok {
				all[written(field.Label)] = field
			}
		}
	}
	return all, nil
}

func (all definitions) usedIn(node ast.Node) (names []string) {
	ast.Walk(node, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && all[name.Name] != nil {
			names = append(names, name.Name)
		}
		return true
	}, nil)
	return names
}

// rows lists the fields of a struct, and of the structs inside it.
func (all definitions) rows(prefix string, value ast.Expr) (rows []entry) {
	literal, path := inner(value)
	if literal == nil {
		return nil
	}
	if prefix += path; prefix != "" {
		prefix += "."
	}
	for _, decl := range literal.Elts {
		switch decl := decl.(type) {
		case *ast.EmbedDecl:
			rows = append(rows, entry{Type: all.typeOf(decl.Expr), Doc: "All of its fields."})
		case *ast.Field:
			name, mark := prefix+written(decl.Label), ""
			if decl.Constraint.IsOperator() {
				mark = decl.Constraint.String()
			}
			row := entry{Name: code(name + mark), Type: all.typeOf(decl.Value), Doc: doc(decl)}
			if len(decl.Attrs) > 0 {
				row.Type = "contract"
			}
			rows = append(append(rows, row), all.rows(name, decl.Value)...)
		}
	}
	return rows
}

// inner returns the struct with named fields that a value is or holds, and the path to it.
func inner(value ast.Expr) (literal *ast.StructLit, path string) {
	switch value := value.(type) {
	case *ast.BinaryExpr:
		return inner(value.X)
	case *ast.ListLit:
		if rest, ok := only(value.Elts).(*ast.Ellipsis); ok {
			literal, path = inner(rest.Type)
			return literal, "[]" + path
		}
	case *ast.StructLit:
		if field, ok := only(value.Elts).(*ast.Field); ok && written(field.Label)[0] == '[' {
			literal, path = inner(field.Value)
			return literal, ".NAME" + path
		}
		return value, ""
	}
	return nil, ""
}

func only[T ast.Node](nodes []T) ast.Node {
	if len(nodes) != 1 {
		return nil
	}
	return nodes[0]
}

// typeOf links a type to the section of the struct that it names.
func (all definitions) typeOf(value ast.Expr) string {
	switch literal, path := inner(value); {
	case literal == nil:
	case path == "":
		return "struct"
	case path[0] == '[':
		return "list of structs"
	default:
		return "structs, by name"
	}
	shown := code(strings.Trim(written(value), "{ }"))
	for _, name := range all.usedIn(value) {
		if literal, _ := inner(all[name].Value); literal != nil {
			return fmt.Sprintf("[%s](%s)", shown, strings.ToLower(name))
		}
	}
	return shown
}

func written(node ast.Node) string {
	source, _ := format.Node(node) // it was parsed
	return strings.Join(strings.Fields(string(source)), " ")
}

func doc(field *ast.Field) string {
	var comments []string
	for _, group := range ast.Comments(field) {
		comments = append(comments, group.Text())
	}
	return prose(strings.Join(comments, " "))
}
