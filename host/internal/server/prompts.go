package server

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/call/content"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
)

func (s surface) listPrompts() *mcp.ListPromptsResult {
	result, guard := &mcp.ListPromptsResult{Cacheable: uncached, Prompts: []*mcp.Prompt{}}, s.ws.Guard()
	for _, name := range slices.Sorted(maps.Keys(s.ws.Prompts)) {
		declared := s.ws.Prompts[name].Prompts[name]
		prompt := &mcp.Prompt{Name: name, Title: declared.Title, Description: guard.Append(declared.Description, declared.Title)}
		for _, a := range declared.Arguments {
			prompt.Arguments = append(prompt.Arguments, &mcp.PromptArgument{Name: a.Name, Description: guard.Append(a.Description), Required: a.Required})
		}
		result.Prompts = append(result.Prompts, prompt)
	}
	return result
}

func (s surface) getPrompt(ctx context.Context, r *mcp.GetPromptRequest) (mcp.Result, error) {
	name := r.Params.Name
	arguments, _ := json.Marshal(r.Params.Arguments)
	var messages []content.Message
	e := exchange{peerOf(r), "prompt " + name, arguments, r.Params.RequestState, r.Params.InputResponses}
	more, err := s.converse(ctx, e, func(caller client.Caller) (err error) {
		messages, err = s.ws.GetPrompt(ctx, caller, name, arguments)
		return err
	})
	switch {
	case err != nil:
		return nil, protocolError(err, "")
	case more != nil:
		return &mcp.GetPromptResult{InputRequests: more.requests, RequestState: more.state}, nil
	}
	result := &mcp.GetPromptResult{Description: s.ws.Guard().Append(s.ws.Prompts[name].Prompts[name].Description), Messages: []*mcp.PromptMessage{}}
	for _, m := range messages {
		result.Messages = append(result.Messages, &mcp.PromptMessage{Role: mcp.Role(m.Role), Content: e.block(m.Content)})
	}
	return result, nil
}
