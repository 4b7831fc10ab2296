package abischema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"

	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/contract/cueload"
)

// Load reads the schemas that this program was built with.
func Load() (*ABI, error) {
	root, err := cueload.ABI()
	if err != nil {
		return nil, err
	}
	l := &loader{definitions: map[string]cue.Value{}, types: map[string]*Type{}}
	for _, v := range fieldsOf(root) {
		if name := labelOf(v); strings.Contains(name, "#") {
			l.definitions[name] = v
		}
	}
	abi := &ABI{Exports: l.section(root.LookupPath(cue.ParsePath("exports")), "")}
	for _, v := range fieldsOf(root.LookupPath(cue.ParsePath("capabilities"))) {
		abi.Capabilities = append(abi.Capabilities, l.section(v, labelOf(v)+"_"))
	}
	slices.SortFunc(abi.Capabilities, func(a, b Section) int { return cmp.Compare(a.Name, b.Name) })
	if l.err != nil {
		return nil, fmt.Errorf("the ABI's schemas: %s", errors.Details(l.err, nil))
	}
	return abi, nil
}

// loader keeps its first error, and carries on.
type loader struct {
	definitions map[string]cue.Value // by label
	types       map[string]*Type     // by label
	err         error
}

func (l *loader) refuse(v cue.Value, format string, args ...any) {
	l.err = cmp.Or(l.err, error(errors.Newf(v.Pos(), format, args...)))
}

func (l *loader) section(v cue.Value, prefix string) Section {
	s := Section{Name: labelOf(v), Doc: docOf(v)}
	if source, ok := v.Source().(*ast.Field); ok {
		s.Hints = hintsOf(source)
	}
	for _, declared := range fieldsOf(v) {
		s.Functions = append(s.Functions, l.function(declared, &s))
		if !strings.HasPrefix(labelOf(declared), prefix) {
			l.refuse(declared, "the name of this function must start with %s", prefix)
		}
	}
	var beside []cue.Value
	for _, definition := range l.definitions {
		if definition.Pos().Filename() == v.Pos().Filename() {
			beside = append(beside, definition)
		}
	}
	slices.SortFunc(beside, func(a, b cue.Value) int { return a.Pos().Compare(b.Pos()) })
	for _, definition := range beside {
		s.Types = append(s.Types, l.defined(labelOf(definition)))
	}
	return s
}

// function adds to the section a type for each struct that is written in place.
func (l *loader) function(v cue.Value, in *Section) Function {
	f := Function{Name: labelOf(v), Doc: docOf(v)}
	if f.Doc == "" {
		l.refuse(v, "%s needs a comment", f.Name)
	}
	shape := func(part cue.Value) *contract.Shape {
		t := l.typeOf(part, camel(f.Name+"_"+labelOf(part)))
		if t.Shape.Name == "" && len(t.Members) > 0 {
			t.InPlace, t.Shape.Name, t.Doc = true, t.Name, fmt.Sprintf("#%s is the %s of %s.", t.Name, labelOf(part), f.Name)
			in.Types = append(in.Types, t)
		}
		return t.Shape
	}
	for _, part := range fieldsOf(v) {
		switch labelOf(part) {
		case "request":
			f.Request = shape(part)
		case "result":
			f.Result = shape(part)
		case "checked":
			f.Checked, _ = part.Bool()
		default:
			l.refuse(part, "a function has only a request, a result and checked")
		}
	}
	return f
}

func (l *loader) defined(label string) *Type {
	if l.types[label] == nil {
		t := l.typeOf(l.definitions[label], strings.TrimLeft(label, "_#"))
		t.Public, t.Shape.Name = label[0] == '#', t.Name
		l.types[label] = t
	}
	return l.types[label]
}

// typeOf takes from the source what a shape does not keep: embeddings, attributes, and whose a comment is.
func (l *loader) typeOf(v cue.Value, name string) *Type {
	shape, err := contract.Compile(v)
	source, once := v.Source().(*ast.Field)
	if l.err = cmp.Or(l.err, err); err != nil || !once {
		l.refuse(v, "%s must be written in one place", name)
		return &Type{Shape: &contract.Shape{}}
	}
	t := &Type{Name: name, Doc: docOf(v), Shape: shape, Hints: hintsOf(source)}
	literal, _ := source.Value.(*ast.StructLit)
	if literal == nil || len(shape.Fields) == 0 {
		return t
	}
	for _, decl := range literal.Elts {
		switch decl := decl.(type) {
		case *ast.EmbedDecl:
			t.Members = append(t.Members, Member{Embeds: l.defined(fmt.Sprint(decl.Expr))})
		case *ast.Field:
			label, _, _ := ast.LabelName(decl.Label)
			member := Member{Field: *shape.Field(label), Hints: hintsOf(decl)}
			member.Description = textOf(ast.Comments(decl))
			t.Members = append(t.Members, member)
		}
	}
	return t
}

func fieldsOf(v cue.Value) (values []cue.Value) {
	for fields, err := v.Fields(cue.Definitions(true), cue.Hidden(true)); err == nil && fields.Next(); {
		values = append(values, fields.Value())
	}
	return values
}

func labelOf(v cue.Value) string {
	path := v.Path().Selectors()
	return path[len(path)-1].String()
}

// docOf prefers a field's own comment, which CUE gives to b in "a: b: c".
func docOf(v cue.Value) string {
	if field, ok := v.Source().(*ast.Field); ok && len(ast.Comments(field)) > 0 {
		return textOf(ast.Comments(field))
	}
	return textOf(v.Doc())
}

func textOf(comments []*ast.CommentGroup) string {
	if len(comments) == 0 {
		return ""
	}
	return strings.TrimSpace(comments[0].Text())
}

func hintsOf(field *ast.Field) Hints {
	hints := Hints{}
	for _, attribute := range field.Attrs {
		generator, body := attribute.Split()
		for hint := range strings.SplitSeq(body, ",") {
			key, value, _ := strings.Cut(strings.TrimSpace(hint), "=")
			hints[generator+"."+key] = strings.Trim(value, `"`)
		}
	}
	return hints
}

func camel(snake string) string {
	words := strings.Split(snake, "_")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}
