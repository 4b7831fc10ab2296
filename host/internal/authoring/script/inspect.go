package script

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

func (r *Runner) at(path string) (*jsontree.Value, error) {
	switch {
	case r.reply == nil:
		return nil, errors.New("there is no reply to look at: a request comes first")
	case path == "":
		return nil, errors.New("the step has no path; . is the whole reply")
	case path == ".":
		return r.reply, nil
	}
	within := r.reply
	if strings.HasPrefix(path, "@") && r.beside != nil {
		within = r.beside
	}
	if v := follow(within, strings.Split(path, ".")); v != nil {
		return v, nil
	}
	return nil, fmt.Errorf("the reply has no %q: %s", path, brief(within))
}

// brief is a value as a failure shows it.
func brief(v *jsontree.Value) string { return text.Clip(v.String(), 2000) }

func follow(v *jsontree.Value, steps []string) *jsontree.Value {
	if v == nil || len(steps) == 0 {
		return v
	}
	if v.Kind != jsontree.List {
		return follow(v.Get(steps[0]), steps[1:])
	}
	switch i, err := strconv.Atoi(steps[0]); {
	case steps[0] == "#":
		return jsontree.NewInt(len(v.Items))
	case steps[0] == "*":
		each := jsontree.NewList()
		for _, item := range v.Items {
			each.Items = append(each.Items, follow(item, steps[1:]))
		}
		return each
	case err == nil && i >= 0 && i < len(v.Items):
		return follow(v.Items[i], steps[1:])
	}
	return nil
}

// plain returns a string as it is, and anything else as JSON.
func plain(v *jsontree.Value) string {
	if v != nil && v.Kind == jsontree.String {
		return v.Text
	}
	return v.String()
}

func (r *Runner) refused(code string) error {
	refusal := r.reply.Get("error")
	got := refusal.GetString("code")
	switch {
	case r.unexpected && got == code:
	case r.unexpected && r.update:
		r.edits = append(r.edits, edit{r.current, 1, got})
	default:
		return fmt.Errorf("want a refusal with %s, got %s", code, brief(r.reply))
	}
	r.unexpected = false
	fmt.Fprintln(r.Out, wrap("refused, "+code+": "+refusal.GetString("message"), "    "))
	return nil
}

func (r *Runner) want(path, operand string) error {
	got, err := r.at(path)
	if err != nil {
		return err
	}
	want, err := jsontree.Parse([]byte(operand))
	switch {
	case err == nil && got.String() == want.String():
		return nil
	case r.update:
		r.edits = append(r.edits, edit{r.current, 2, r.spell(got)})
		return nil
	case err != nil:
		return fmt.Errorf("want %s takes a JSON value, which here would be %s", path, brief(got))
	}
	return fmt.Errorf("want %s %s, but it is %s", path, brief(want), brief(got))
}

func (r *Runner) contains(verb, path, operand string) error {
	got, err := r.at(path)
	switch {
	case err != nil:
		return err
	case operand == "":
		return fmt.Errorf("%s takes a path and some text", verb)
	case strings.Contains(plain(got), operand) != (verb == "has"):
		return fmt.Errorf("%s %s %s, but it is %s", verb, path, operand, brief(got))
	}
	return nil
}

func (r *Runner) show(paths []string) error {
	for _, path := range paths {
		value, err := r.at(path)
		if err != nil {
			return err
		}
		each := value.Items
		if len(each) == 0 {
			each = []*jsontree.Value{value}
		}
		for _, item := range each {
			fmt.Fprintln(r.Out, wrap(path[strings.LastIndex(path, ".")+1:]+": "+plain(item), "    "))
		}
	}
	return nil
}

// wrap breaks text to fit a terminal. Indented text hangs.
func wrap(s, indent string) string {
	const width = 88
	var lines []string
	line := ""
	for word := range strings.FieldsSeq(s) {
		switch {
		case line == "":
			line = indent + word
		case utf8.RuneCountInString(line+word) >= width:
			lines, line = append(lines, line), indent+indent[:len(indent)/2]+word
		default:
			line += " " + word
		}
	}
	return strings.Join(append(lines, line), "\n")
}
