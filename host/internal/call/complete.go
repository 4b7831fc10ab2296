package call

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
)

// Typing is an argument that a person has started to type, in the form that a module is sent.
type Typing = abi.CompleteRequest

// Completion is the suggestions. Total and HasMore are set if the plugin knows of more than it sent.
type Completion struct {
	Values  []string
	Total   int
	HasMore bool
}

// Complete suggests values. One that quotes a claim is left out, as it has no room for the limitation.
func (p *Pipeline) Complete(ctx context.Context, typing Typing) (Completion, error) {
	owner, listed, completed, err := p.completer(typing)
	if err != nil || listed == nil && !completed {
		return Completion{}, p.RefuseAndAudit(ctx, KindCompletion, "", err)
	}
	var got struct{ Completion Completion }
	op := &Operation{
		Handler: readOnly(AnyObject, AnyObject), Plugin: p.Loaded[owner.Name], Export: abi.Complete, Kind: KindCompletion,
		Finish: func(_, result *jsontree.Value, guard *pairing.Guard) error {
			err := decodeInto(result, &got)
			got.Completion.Values = slices.DeleteFunc(got.Completion.Values, func(v string) bool { return guard.Append(v) != v })
			return err
		},
	}
	if listed != nil {
		op.Answer = func(context.Context, *capability.Call, *jsontree.Value) (*jsontree.Value, error) {
			return startingWith(listed, typing.Argument.Value), nil
		}
	}
	typing.Ref.Name = strings.TrimPrefix(typing.Ref.Name, owner.Prefix)
	request, _ := json.Marshal(typing)
	_, err = p.Run(ctx, op, request)
	return got.Completion, p.Refuse(err, owner.Name)
}

// completer returns whose argument it is, the values that their manifest lists, and whether to ask their module.
func (p *Pipeline) completer(typing Typing) (owner *mount.Plugin, listed []string, completed bool, err error) {
	if typing.Ref.Type == "prompt" {
		if owner = p.Prompts[typing.Ref.Name]; owner == nil {
			return nil, nil, false, p.unknownPrompt(typing.Ref.Name)
		}
		prompt := owner.Prompts[typing.Ref.Name]
		if i := slices.IndexFunc(prompt.Arguments, func(a manifest.Argument) bool { return a.Name == typing.Argument.Name }); i >= 0 {
			return owner, prompt.Arguments[i].Suggest, prompt.Completed, nil
		}
		return owner, nil, false, nil
	}
	if owner, _ = p.Route(typing.Ref.URI); owner == nil {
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
