package client

import (
	"encoding/json"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/content"
)

// conversation is the part of MCP's sampling request that a plugin may set.
// It cannot offer the model tools, or ask for other servers' context.
type conversation struct {
	System        string            `json:"systemPrompt,omitempty"`
	Messages      []content.Message `json:"messages"`
	MaxTokens     int               `json:"maxTokens"`
	Temperature   float64           `json:"temperature,omitempty"`
	StopSequences []string          `json:"stopSequences,omitempty"`
}

func (c *Call) sample(q Question, params json.RawMessage) (*jsontree.Value, error) {
	var asked conversation
	if json.Unmarshal(params, &asked) != nil || len(asked.Messages) == 0 || asked.MaxTokens <= 0 {
		return nil, fault.New(fault.Invalid, "Sampling needs some messages, and maxTokens above 0.")
	}
	shown := []content.Block{content.Text(asked.System)}
	for _, m := range asked.Messages {
		if m.Check() != nil || m.Content.Resource != nil || m.Content.URI != "" {
			return nil, fault.New(fault.Invalid, "A message for sampling is the user's or the assistant's, and holds text, an image or audio.")
		}
		shown = append(shown, m.Content)
	}
	if note := content.Owed(c.Guard, shown); note != "" {
		asked.Messages = append(asked.Messages, content.Message{Role: "user", Content: content.Text(note)})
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
