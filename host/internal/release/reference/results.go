package reference

import (
	"cmp"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/contract"
)

// outline is an object's fields in short, as in tasks[Task] or page?{total, next?}.
type outline struct {
	Fields []string
	// Notes are the fields, at any depth, that have a description.
	Notes []note
}

type note struct{ Path, Text string }

// records are the named objects in one plugin's results. Each is outlined once, and called by its name elsewhere.
type records map[string]outline

// Outline describes an object, and adds the records that it holds.
func (r records) Outline(object *contract.Shape) (o outline) {
	o.Fields = r.fields("", object, &o.Notes)
	return o
}

func (r records) fields(path string, object *contract.Shape, notes *[]note) (fields []string) {
	for _, field := range object.Fields {
		at, name := join(path, field.Name), field.Name
		if field.Description != "" {
			*notes = append(*notes, note{at, field.Description})
		}
		if !field.Required && field.Default == nil {
			name += "?"
		}
		value := r.value(at, field.Shape, notes)
		if value != "" && !strings.ContainsAny(value[:1], "[{") {
			name += ": "
		}
		fields = append(fields, name+value)
	}
	return fields
}

// value is empty for a plain string, number or boolean.
func (r records) value(path string, s *contract.Shape, notes *[]note) string {
	switch {
	case s.Item != nil:
		return "[" + r.value(path+"[]", s.Item, notes) + "]"
	case s.Fields != nil && s.Name != "":
		r[s.Name] = r.Outline(s)
		return s.Name
	case s.Fields != nil:
		return "{" + strings.Join(r.fields(path, s, notes), ", ") + "}"
	case s.Type == contract.Object:
		return "{…}"
	}
	var choices []string
	for _, value := range s.Enum {
		choices = append(choices, string(value.JSON()))
	}
	for _, branch := range s.Branches {
		choices = append(choices, cmp.Or(r.value(path, branch, notes), string(branch.Type)))
	}
	return strings.Join(choices, " | ")
}
