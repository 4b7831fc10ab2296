package client

import (
	"context"
	"encoding/json"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/content"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

func (c *Session) sample(_ context.Context, r abi.ClientSampleRequest) (*jsontree.Value, error) {
	asked := r.Params
	wording, _ := json.Marshal(asked) // it came as JSON
	q, err := newQuestion(r.Question, wording)
	if err != nil {
		return nil, err
	}
	if len(asked.Messages) == 0 || asked.MaxTokens <= 0 {
		return nil, fault.New(fault.Invalid, "Sampling needs some messages, and maxTokens above 0.")
	}
	shown := []content.Block{content.Text(asked.SystemPrompt)}
	for _, turn := range asked.Messages {
		m := content.Message{Role: turn.Role, Content: content.Block(turn.Content)}
		if m.Check() != nil || m.Content.Resource != nil || m.Content.URI != "" {
			return nil, fault.New(fault.Invalid, "A message for sampling is the user's or the assistant's, and holds text, an image or audio.")
		}
		shown = append(shown, m.Content)
	}
	if note := content.Owed(c.Guard, shown); note != "" {
		asked.Messages = append(asked.Messages, abi.Turn{Role: "user", Content: abi.Block(content.Text(note))})
	}
	data, err := json.Marshal(asked)
	if err != nil {
		return nil, err
	}
	if q.Params, err = jsontree.Parse(data); err != nil {
		return nil, err
	}
	q.Kind = Sampling
	return c.ask(q, func(answer *jsontree.Value) bool {
		if blocks := answer.GetList("content"); len(blocks) > 0 {
			answer.Set("content", blocks[0]) // only a model that has tools sends several
		}
		return answer.Get("content").GetString("type") != ""
	})
}
