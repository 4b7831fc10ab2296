package call

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/call/content"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// GetPrompt returns a prompt's messages. Limitations that they owe come as one more.
func (p *Pipeline) GetPrompt(ctx context.Context, caller client.Caller, name string, arguments []byte) ([]content.Message, error) {
	owner, served := p.Prompts[name]
	if !served {
		return nil, p.RefuseAndAudit(ctx, KindPrompt, name, p.unknownPrompt(name))
	}
	prompt, input := owner.Prompts[name], object()
	for _, argument := range prompt.Arguments {
		input.Fields = append(input.Fields, contract.Field{Name: argument.Name, Required: argument.Required, Shape: aString})
	}
	var got struct{ Messages []content.Message }
	op := &Operation{
		Handler: readOnly(input, AnyObject), Plugin: p.Loaded[owner.Name], client: caller,
		Export: abi.GetPrompt, Kind: KindPrompt, Name: strings.TrimPrefix(name, owner.Prefix),
		Finish: func(_, result *jsontree.Value, guard *pairing.Guard) error {
			err := decodeInto(result, &got)
			var blocks []content.Block
			for _, m := range got.Messages {
				if blocks = append(blocks, m.Content); err == nil && m.Check() != nil {
					err = badResult(m.Check())
				}
			}
			if err = cmp.Or(err, p.checkBlocks(owner, blocks)); err != nil {
				return err
			}
			if note := content.Owed(guard, blocks); note != "" {
				got.Messages = append(got.Messages, content.Message{Role: "user", Content: content.Text(note)})
			}
			return nil
		},
	}
	if prompt.Text != "" {
		op.Answer = func(_ context.Context, _ *capability.Call, input *jsontree.Value) (*jsontree.Value, error) {
			return fill(prompt, input), nil
		}
	}
	_, err := p.Run(ctx, op, arguments)
	return got.Messages, p.Refuse(err, name)
}

func (p *Pipeline) unknownPrompt(name string) error {
	return fault.Missing("prompt", text.Clip(name, 100), "There is no prompt %.100q.%s", name, fault.Suggest(name, slices.Sorted(maps.Keys(p.Prompts))))
}

// fill answers for a prompt that is a file. An argument's own braces stay text.
func fill(prompt manifest.Prompt, input *jsontree.Value) *jsontree.Value {
	var pairs []string
	for _, argument := range prompt.Arguments {
		pairs = append(pairs, "{{"+argument.Name+"}}", input.GetString(argument.Name))
	}
	filled := jsontree.NewString(strings.NewReplacer(pairs...).Replace(prompt.Text))
	content := jsontree.NewObject().Set("type", jsontree.NewString("text")).Set("text", filled)
	message := jsontree.NewObject().Set("role", jsontree.NewString("user")).Set("content", content)
	return jsontree.NewObject().Set("messages", jsontree.NewList(message))
}
