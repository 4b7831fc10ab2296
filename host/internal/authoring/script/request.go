package script

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call"
)

// request sends one request. A refusal of any kind becomes the reply {"error": {code, message}}.
func (r *Runner) request(ctx context.Context, verb, rest string) error {
	name, arguments := cut(rest)
	r.requested, r.beside = r.current.first, nil
	var reply []byte
	var err error
	switch verb {
	case "call":
		fmt.Fprintf(r.Out, "  > %s\n", name)
		reply, err = r.call(ctx, name, cmp.Or(arguments, "{}"))
	case "read":
		fmt.Fprintf(r.Out, "  > read %s\n", rest)
		reply, err = encode(r.Session.ReadResource(ctx, &mcp.ReadResourceParams{URI: rest}))
	case "prompt":
		fmt.Fprintf(r.Out, "  > prompt %s\n", name)
		params := &mcp.GetPromptParams{Name: name}
		if err = json.Unmarshal([]byte(cmp.Or(arguments, "{}")), &params.Arguments); err == nil {
			reply, err = encode(r.Session.GetPrompt(ctx, params))
		}
	case "complete":
		reply, err = r.complete(ctx, name, arguments)
	case "run":
		reply, err = r.stage.run(ctx, name, arguments)
	default:
		reply, err = r.list(ctx, name)
	}
	if refusal, ok := errors.AsType[*call.Refusal](err); ok {
		r.reply, r.unexpected = refusal.Body, true
		return nil
	}
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
		data, _ := jsontree.Parse(refusal.Data)
		data = cmp.Or(data, jsontree.NewObject()).Set("message", jsontree.NewString(refusal.Message))
		r.reply, r.unexpected = jsontree.NewObject().Set("error", data), true
		return nil
	}
	if err == nil {
		r.reply, err = jsontree.Parse(reply)
	}
	return err
}

func (r *Runner) call(ctx context.Context, tool, arguments string) ([]byte, error) {
	if err := json.Unmarshal([]byte(arguments), new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("the arguments are not JSON: %w", err)
	}
	var result *mcp.CallToolResult
	var asked []*mcp.ElicitParams
	var err error
	if params := (&mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}); r.stage != nil && len(r.stage.person.answers) > 0 {
		result, asked, err = r.stage.callAsking(ctx, params)
	} else {
		result, err = r.Session.CallTool(ctx, params)
	}
	if err != nil {
		return nil, err
	}
	beside, err := json.Marshal(struct {
		Content []mcp.Content       `json:"@content"`
		Asked   []*mcp.ElicitParams `json:"@asked,omitempty"`
	}{result.Content, asked})
	if err == nil {
		r.beside, err = jsontree.Parse(beside)
	}
	if err != nil {
		return nil, err
	}
	r.unexpected = result.IsError
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			return []byte(text.Text), nil
		}
	}
	return nil, errors.New("the result has no text")
}

func (r *Runner) list(ctx context.Context, what string) ([]byte, error) {
	switch what {
	case "tools":
		return encode(r.Session.ListTools(ctx, nil))
	case "resources":
		return encode(r.Session.ListResources(ctx, nil))
	case "templates":
		return encode(r.Session.ListResourceTemplates(ctx, nil))
	case "prompts":
		return encode(r.Session.ListPrompts(ctx, nil))
	}
	return nil, fmt.Errorf("%q cannot be listed; tools, resources, templates and prompts can", what)
}

// complete tells a URI template from a prompt by its scheme.
func (r *Runner) complete(ctx context.Context, target, rest string) ([]byte, error) {
	params := &mcp.CompleteParams{Ref: &mcp.CompleteReference{Type: "ref/prompt", Name: target}}
	if strings.Contains(target, ":") {
		params.Ref = &mcp.CompleteReference{Type: "ref/resource", URI: target}
	}
	params.Argument.Name, params.Argument.Value = cut(rest)
	return encode(r.Session.Complete(ctx, params))
}

func encode[T any](result T, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}
