// Package chat speaks to an OpenAI-compatible chat completions endpoint.
package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/sashabaranov/go-openai"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// Endpoint is one model at one address, for one conversation.
type Endpoint struct {
	// ReasoningEffort is sent as it is, if set. Some models take tools only with "none".
	ReasoningEffort string

	url         *url.URL
	key, model  string
	notify      func(string)
	sleep       func(context.Context, time.Duration) error
	extras      map[string]*jsontree.Value // what the provider attached to a tool call, by its id
	warnedOfCut bool
}

// Printable returns text that is safe to show: it cannot steer a terminal, and does not hold the key.
func (e *Endpoint) Printable(s string) string {
	const minKeyLength = 6 // anything less is a placeholder, and would match ordinary words
	if s = text.Printable(s); len(e.key) < minKeyLength {
		return s
	}
	return strings.ReplaceAll(s, e.key, "[key]")
}

// Complete returns the model's next message, with all its text in Content. It tries again after a temporary failure.
func (e *Endpoint) Complete(ctx context.Context, messages []openai.ChatCompletionMessage, tools []openai.Tool) (openai.ChatCompletionChoice, error) {
	config := openai.DefaultConfig(e.key)
	config.BaseURL, config.HTTPClient = "", transport{e} // the transport has the address
	client := openai.NewClientWithConfig(config)
	request := openai.ChatCompletionRequest{Model: e.model, Messages: messages, Tools: tools, ReasoningEffort: e.ReasoningEffort}
	for attempt := 1; ; attempt++ {
		reply, err := client.CreateChatCompletion(ctx, request)
		if err == nil {
			e.warnIfCut(request, reply.Usage.PromptTokens)
			return flatten(reply.Choices[0]), nil
		}
		if failure, ok := errors.AsType[temporaryError](err); ok {
			err = e.wait(ctx, attempt, failure)
		} else if overflow, ok := errors.AsType[overflowError](err); ok {
			err = overflow.explain(request)
		} else if errors.Is(err, openai.ErrReasoningToolsRequireResponses) {
			err = fmt.Errorf("%s cannot use tools here while it reasons; %s", e.Printable(e.model), effortRemedy)
		}
		if err != nil {
			return openai.ChatCompletionChoice{}, err
		}
	}
}

func flatten(choice openai.ChatCompletionChoice) openai.ChatCompletionChoice {
	m := &choice.Message
	var parts strings.Builder
	for _, part := range m.MultiContent {
		parts.WriteString(part.Text)
	}
	m.Role, m.Content, m.MultiContent = openai.ChatMessageRoleAssistant, cmp.Or(m.Content, parts.String(), m.Refusal), nil
	return choice
}
