package terminal

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Elicit puts a server's form before the person. Leaving a required field empty declines, and ending the input cancels.
func (p *Person) Elicit(ctx context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
	var form jsonschema.Schema
	schema, err := json.Marshal(request.Params.RequestedSchema)
	if err := errors.Join(err, json.Unmarshal(schema, &form)); err != nil {
		return nil, err
	}
	p.turn.Lock()
	defer p.turn.Unlock()
	p.say("\n" + request.Params.Message + "\n\n")
	if len(form.Properties) == 0 && !p.Confirm(ctx, "Accept?") {
		return &mcp.ElicitResult{Action: "decline"}, nil
	}
	content := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(form.Properties)) {
		switch value, ok := p.field(ctx, name, form.Properties[name]); {
		case !ok:
			return &mcp.ElicitResult{Action: "cancel"}, nil
		case value != nil:
			content[name] = value
		case slices.Contains(form.Required, name):
			return &mcp.ElicitResult{Action: "decline"}, nil
		}
	}
	return &mcp.ElicitResult{Action: "accept", Content: content}, nil
}

// field asks until the answer fits. The value is nil if it is left empty and has no default.
func (p *Person) field(ctx context.Context, name string, field *jsonschema.Schema) (value any, ok bool) {
	rules, err := field.Resolve(nil)
	for err == nil {
		answer, ok := p.line(ctx, prompt(name, field))
		if answer == "" {
			_ = json.Unmarshal(field.Default, &value) // without a default it stays nil
			return value, ok
		}
		typed := interpret(field, answer)
		misfit := rules.Validate(typed)
		if misfit == nil {
			return typed, true
		}
		p.say("That does not fit: " + strings.TrimPrefix(misfit.Error(), "validating root: ") + "\n")
	}
	return nil, false
}

func prompt(name string, field *jsonschema.Schema) string {
	label := cmp.Or(field.Title, name)
	if field.Description != "" {
		label += " (" + field.Description + ")"
	}
	if allowed := options(field); len(allowed) > 0 {
		label += " [" + strings.Join(allowed, "/") + "]"
	}
	if field.Type == "array" {
		label += ", with commas between"
	}
	if field.Default != nil {
		label += ", default " + string(field.Default)
	}
	return label + ": "
}

func options(field *jsonschema.Schema) (allowed []string) {
	switch {
	case field.Type == "boolean":
		return []string{"y", "n"}
	case field.Items != nil:
		return options(field.Items)
	}
	for _, value := range field.Enum {
		allowed = append(allowed, fmt.Sprint(value))
	}
	for _, titled := range slices.Concat(field.OneOf, field.AnyOf) {
		if titled.Const != nil {
			allowed = append(allowed, fmt.Sprint(*titled.Const))
		}
	}
	return allowed
}

// interpret reads an answer as the field's type. What is not of that type stays text, and fails the schema.
func interpret(field *jsonschema.Schema, answer string) any {
	var number float64
	switch field.Type {
	case "boolean":
		if isYes(answer) || strings.EqualFold(answer, "n") || strings.EqualFold(answer, "no") {
			return isYes(answer)
		}
	case "integer", "number":
		if answer != "null" && json.Unmarshal([]byte(answer), &number) == nil {
			return number
		}
	case "array":
		var items []any
		for item := range strings.SplitSeq(answer, ",") {
			items = append(items, strings.TrimSpace(item))
		}
		return items
	}
	return answer
}
