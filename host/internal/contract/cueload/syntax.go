package cueload

import (
	"regexp"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
)

// vetSyntax refuses comprehensions, so that a contract cannot depend on the
// value that it checks, and attributes that would be ignored, because a
// misspelt or misplaced @claim() would silently guard nothing.
func vetSyntax(file *ast.File) (err error) {
	ast.Walk(file, func(node ast.Node) bool {
		if err == nil {
			err = vetNode(node)
		}
		return err == nil
	}, nil)
	return err
}

func vetNode(node ast.Node) error {
	switch node := node.(type) {
	case *ast.Comprehension:
		return errors.Newf(node.Pos(), "if and for cannot be used here; put a condition in the plugin's code or in a contributed check")
	case *ast.Attribute:
		if !isClaim(node) && node.Text != embedMark && !goHint.MatchString(node.Text) {
			return errors.Newf(node.Pos(), "%.60s is not an attribute that Proviso knows; "+
				"they are @claim(), @go(embed), @go(pointer) and @go(type=T)", node.Text)
		}
	case *ast.StructLit:
		for _, decl := range node.Elts {
			if a, ok := decl.(*ast.Attribute); ok && goHint.MatchString(a.Text) {
				return errors.Newf(a.Pos(), "%.60s goes after the field that it is about", a.Text)
			}
		}
	case *ast.Field:
		for _, a := range node.Attrs {
			if isClaim(a) || a.Text == embedMark {
				return errors.Newf(a.Pos(), "%s goes inside the braces of the struct that it marks", a.Text)
			}
		}
	}
	return nil
}

const embedMark = "@go(embed)"

var goHint = regexp.MustCompile(`^@go\((pointer|type=[\w.]+|type="[\w.*\[\]]+")\)$`)

func isClaim(a *ast.Attribute) bool {
	name, body := a.Split()
	return name == "claim" && strings.TrimSpace(body) == ""
}
