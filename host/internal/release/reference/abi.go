package reference

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"
	"text/template"

	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/contract/abischema"
)

//go:embed abi.md.tmpl
var abiLayout string

// abiPage sets the ABI's model as Markdown.
type abiPage struct{ *abischema.ABI }

// ABI returns the page from which a kit can be written.
func ABI(abi *abischema.ABI) ([]byte, error) {
	p := abiPage{abi}
	return render(abiLayout, template.FuncMap{"doc": p.doc, "type": p.typeOf, "body": p.body, "rows": p.rows, "inPlace": p.inPlace}, abi)
}

var (
	typeMention = regexp.MustCompile(`_?#\w+`)
	codeLike    = regexp.MustCompile(`\b[a-z]+(_[a-z]+)+\b`)
)

func typeLink(name string) string { return fmt.Sprintf("[%s](#%s)", name, strings.ToLower(name)) }

// doc sets a comment's paragraphs as prose, with links to other types, and keeps its indented blocks.
func (p abiPage) doc(owner, text string) string {
	paragraphs := strings.Split(text, "\n\n")
	for i, paragraph := range paragraphs {
		if strings.HasPrefix(paragraph, "\t") {
			continue
		}
		paragraph = codeLike.ReplaceAllString(prose(paragraph), "`$0`")
		paragraphs[i] = typeMention.ReplaceAllStringFunc(paragraph, func(label string) string {
			if name := strings.TrimLeft(label, "_#"); name == owner {
				return name
			} else if p.Type(name) != nil {
				return typeLink(name)
			}
			return label
		})
	}
	return strings.Join(paragraphs, "\n\n")
}

// inPlace returns the struct that is written in a function, if the shape is one.
func (p abiPage) inPlace(s *contract.Shape) *abischema.Type {
	if s != nil && p.Type(s.Name) != nil && p.Type(s.Name).InPlace {
		return p.Type(s.Name)
	}
	return nil
}

func (p abiPage) typeOf(s *contract.Shape) string {
	switch {
	case s == nil:
		return "`{}`"
	case p.Type(s.Name) != nil:
		return typeLink(s.Name)
	}
	return p.body(s)
}

// body spells a shape out, even if it has a name.
func (p abiPage) body(s *contract.Shape) string {
	var choices []string
	for _, value := range s.Enum {
		choices = append(choices, code(value.String()))
	}
	for _, branch := range s.Branches {
		choices = append(choices, p.typeOf(branch))
	}
	part := func(inner *contract.Shape) string {
		if inner.Name == "" && len(inner.Branches)+len(inner.Enum) > 1 {
			return "(" + p.body(inner) + ")"
		}
		return p.typeOf(inner)
	}
	switch {
	case choices != nil:
		return strings.Join(choices, " or ")
	case s.Type == contract.List:
		return "list of " + part(s.Item)
	case s.Rest != nil:
		return "map of " + part(s.Rest)
	case s.Type == contract.Any:
		return "any JSON"
	}
	return string(s.Type)
}

// rows lists a struct's fields, and those of the structs that are written inside it.
func (p abiPage) rows(t *abischema.Type) (rows []entry) {
	var add func(prefix string, f contract.Field)
	add = func(prefix string, f contract.Field) {
		row := entry{Name: code(prefix + f.Name), Type: p.typeOf(f.Shape), Doc: p.doc("", f.Description)}
		if !f.Required {
			row.Name = code(prefix + f.Name + "?")
		}
		rows = append(rows, row)
		for _, inner := range f.Shape.Fields {
			if f.Shape.Name == "" {
				add(prefix+f.Name+".", inner)
			}
		}
	}
	for _, member := range t.Fields() {
		add("", member.Field)
	}
	return rows
}
