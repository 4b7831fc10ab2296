package cueload

import (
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
		if !isClaim(node) {
			return errors.Newf(node.Pos(), "%.60s is not an attribute that Proviso knows; the only one is @claim()", node.Text)
		}
	case *ast.Field:
		if len(node.Attrs) > 0 && isClaim(node.Attrs[0]) {
			return errors.Newf(node.Attrs[0].Pos(), "@claim() goes inside the braces of the struct that it marks")
		}
	}
	return nil
}

func isClaim(a *ast.Attribute) bool {
	name, body := a.Split()
	return name == "claim" && strings.TrimSpace(body) == ""
}
