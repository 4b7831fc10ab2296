package reference

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// argument is a row of a table of inputs. Its Type is Markdown.
type argument struct {
	contract.Field
	Path, Type string
}

// arguments lists the fields of an input, each followed by those inside it.
func arguments(input *contract.Shape) []argument { return argumentsAt("", input) }

func argumentsAt(path string, s *contract.Shape) (rows []argument) {
	if s.Item != nil {
		return argumentsAt(path+"[]", s.Item)
	}
	for _, branch := range s.Branches {
		rows = append(rows, argumentsAt(path, branch)...)
	}
	for _, field := range s.Fields {
		row := argument{field, join(path, field.Name), typeOf(field.Shape)}
		rows = append(append(rows, row), argumentsAt(row.Path, field.Shape)...)
	}
	return rows
}

func join(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

var capital = regexp.MustCompile(`[A-Z]`)

// typed spells a command's input field as it is typed: maxAge is --max-age, or MAX-AGE if it is positional.
func typed(command manifest.Command, field string) string {
	name := capital.ReplaceAllString(field, "-$0")
	if slices.Contains(command.Positional, field) {
		return strings.ToUpper(name)
	}
	return "--" + strings.ToLower(name)
}

// flags lists the input fields of a command that are not positional.
func flags(command manifest.Command) (rows []argument) {
	for _, field := range command.Input.Fields {
		if !slices.Contains(command.Positional, field.Name) {
			rows = append(rows, argument{field, typed(command, field.Name), typeOf(field.Shape)})
		}
	}
	return rows
}

// typeOf puts a shape in words, with its bounds.
func typeOf(s *contract.Shape) string {
	switch {
	case s.Enum != nil:
		return strings.Join(literals(s.Enum), ", ")
	case s.Branches != nil:
		var choices []string
		for _, branch := range s.Branches {
			choices = append(choices, typeOf(branch))
		}
		return strings.Join(slices.Compact(choices), " or ")
	case s.Type == contract.List:
		return "list of " + strings.TrimSpace(count(s)+" "+plural(s.Item))
	case s.Fields == nil && s.Rest != nil:
		return "map of " + plural(s.Rest)
	}
	return strings.Join(append([]string{cmp.Or(string(s.Type), "value")}, conditions(s)...), ", ")
}

func plural(s *contract.Shape) string {
	if s.Type == contract.Union || s.Type == contract.List || s.Enum != nil {
		return "values, each " + typeOf(s)
	}
	words := cmp.Or(string(s.Type), "value") + "s"
	if each := conditions(s); each != nil {
		words += ", each " + strings.Join(each, ", ")
	}
	return words
}

func literals(values []*jsontree.Value) (all []string) {
	for _, value := range values {
		all = append(all, code(string(value.JSON())))
	}
	return all
}

// count says how many characters or items a shape may have, if it is bounded.
func count(s *contract.Shape) string {
	switch {
	case s.MaxLength != nil && s.MinLength > 0:
		return fmt.Sprintf("%d to %d", s.MinLength, *s.MaxLength)
	case s.MaxLength != nil:
		return fmt.Sprintf("up to %d", *s.MaxLength)
	case s.MinLength > 0:
		return fmt.Sprintf("%d or more", s.MinLength)
	}
	return ""
}

var signs = strings.NewReplacer(">=", "≥", "<=", "≤", "<", `\<`)

func conditions(s *contract.Shape) (all []string) {
	if n := count(s); n != "" {
		all = append(all, n+" characters")
	}
	for _, bound := range s.Bounds {
		all = append(all, signs.Replace(bound.Op)+" "+string(bound.Limit))
	}
	for _, value := range literals(s.Except) {
		all = append(all, "not "+value)
	}
	for _, pattern := range s.Patterns {
		switch source := pattern.Regexp.String(); {
		case pattern.Negated:
			all = append(all, "without "+code(source))
		case source == `\S`:
			all = append(all, "not blank")
		default:
			all = append(all, "matching "+code(source))
		}
	}
	if s.DateTime {
		all = append(all, "an RFC 3339 time")
	}
	return all
}
