package call

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
)

// Typing is an argument that a person has started to type, in the form that a module is sent.
type Typing struct {
	Ref struct {
		Type string `json:"type"` // prompt or resource
		Name string `json:"name,omitempty"`
		URI  string `json:"uri,omitempty"` // a template
	} `json:"ref"`
	Argument struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	} `json:"argument"`
	Context struct {
		Arguments map[string]string `json:"arguments,omitempty"`
	} `json:"context"`
}

// Completion is the suggestions. Total and HasMore are set if the plugin knows of more than it sent.
type Completion struct {
	Values  []string
	Total   int
	HasMore bool
}

// Complete suggests values. One that quotes a claim is left out, as it has no room for the limitation.
func (h *Host) Complete(ctx context.Context, typing Typing) (Completion, error) {
	owner, listed, completed, err := h.completer(typing)
	if err != nil || listed == nil && !completed {
		return Completion{}, h.turnAway(ctx, manifest.Complete, "", err)
	}
	var got struct{ Completion Completion }
	op := &operation{
		Handler: reading(anObject, anObject), plugin: h.plugins[owner.Name], export: manifest.Complete,
		finish: func(_, result *jsontree.Value, guard *pairing.Guard) (*jsontree.Value, error) {
			err := decodeInto(result, &got)
			got.Completion.Values = slices.DeleteFunc(got.Completion.Values, func(v string) bool { return guard.Append(v) != v })
			return result, err
		},
	}
	if listed != nil {
		op.answer = func(*jsontree.Value) *jsontree.Value { return startingWith(listed, typing.Argument.Value) }
	}
	typing.Ref.Name = strings.TrimPrefix(typing.Ref.Name, owner.Prefix)
	request, _ := json.Marshal(typing)
	_, err = h.run(ctx, op, request)
	return got.Completion, h.refuse(err, owner.Name)
}

// completer returns whose argument it is, the values that their manifest lists, and whether to ask their module.
func (h *Host) completer(typing Typing) (owner *mount.Plugin, listed []string, completed bool, err error) {
	if typing.Ref.Type == "prompt" {
		if owner = h.Prompts[typing.Ref.Name]; owner == nil {
			return nil, nil, false, h.unknownPrompt(typing.Ref.Name)
		}
		prompt := owner.Prompts[typing.Ref.Name]
		if i := slices.IndexFunc(prompt.Arguments, func(a manifest.Argument) bool { return a.Name == typing.Argument.Name }); i >= 0 {
			return owner, prompt.Arguments[i].Suggest, prompt.Completed, nil
		}
		return owner, nil, false, nil
	}
	if owner, _ = h.Route(typing.Ref.URI); owner == nil {
		return nil, nil, false, unknownResource(typing.Ref.URI)
	}
	return owner, nil, slices.ContainsFunc(owner.Templates, func(t manifest.Template) bool { return t.URITemplate == typing.Ref.URI && t.Completed }), nil
}

func startingWith(listed []string, typed string) *jsontree.Value {
	values := jsontree.NewList()
	for _, value := range listed {
		if strings.HasPrefix(strings.ToLower(value), strings.ToLower(typed)) {
			values.Items = append(values.Items, jsontree.NewString(value))
		}
	}
	return jsontree.NewObject().Set("completion", jsontree.NewObject().Set("values", values))
}
