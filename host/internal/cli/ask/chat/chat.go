// Package chat speaks to an OpenAI-compatible chat completions endpoint.
package chat

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

const largestReplyMiB = 8

// httpClient follows no redirect, so the key and the conversation go only where they were told to.
var httpClient = &http.Client{
	Timeout:       5 * time.Minute,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Endpoint is one model at one address.
type Endpoint struct {
	url        *url.URL
	key, model string
	notify     func(string)
	sleep      func(context.Context, time.Duration) error
}

// Printable returns text that is safe to show: it cannot steer a terminal, and does not hold the key.
func (e *Endpoint) Printable(s string) string {
	const shortestKey = 6 // anything less is a placeholder, and would match ordinary words
	if s = text.Printable(s); len(e.key) < shortestKey {
		return s
	}
	return strings.ReplaceAll(s, e.key, "[key]")
}

type tool struct {
	Type     string   `json:"type"`
	Function Function `json:"function"`
}

type request struct {
	Model    string    `json:"model"`
	Messages []Message `json:"messages"`
	Tools    []tool    `json:"tools,omitempty"`
}

// Complete returns the model's next message. It tries again after a rate limit or a passing fault.
func (e *Endpoint) Complete(ctx context.Context, messages []Message, functions []Function) (Message, error) {
	r := request{Model: e.model, Messages: messages}
	for _, function := range functions {
		r.Tools = append(r.Tools, tool{"function", function})
	}
	body, err := json.Marshal(r)
	if err != nil {
		return Message{}, err
	}
	for attempt := 1; ; attempt++ {
		message, err := e.post(ctx, body)
		failure, ok := errors.AsType[passingError](err)
		if !ok {
			return message, err
		}
		if err := e.wait(ctx, attempt, failure); err != nil {
			return Message{}, err
		}
	}
}

func (e *Endpoint) post(ctx context.Context, body []byte) (Message, error) {
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url.String(), bytes.NewReader(body))
	if err != nil {
		return Message{}, err
	}
	r.Header.Set("Authorization", "Bearer "+e.key)
	r.Header.Set("Content-Type", "application/json")
	response, err := httpClient.Do(r)
	if err != nil {
		return Message{}, e.unreachable(ctx, errors.Unwrap(err)) // without the address, whose query may hold a secret
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, largestReplyMiB<<20+1))
	switch {
	case err != nil:
		return Message{}, e.unreachable(ctx, err)
	case len(data) > largestReplyMiB<<20:
		return Message{}, fmt.Errorf("the reply from %s is larger than %d MiB", e.url.Host, largestReplyMiB)
	case response.StatusCode != http.StatusOK:
		return Message{}, e.refusal(response, data)
	}
	var reply struct {
		Choices []struct {
			Message      Message
			FinishReason string `json:"finish_reason"`
		}
	}
	if json.Unmarshal(data, &reply) != nil || len(reply.Choices) == 0 {
		return Message{}, fmt.Errorf("the reply from %s is not a chat completion; check %s: %s", e.url.Host, urlVariable, e.reason(data))
	}
	message := reply.Choices[0].Message
	message.Role, message.Content = "assistant", cmp.Or(message.Content, message.Refusal)
	message.CutShort = reply.Choices[0].FinishReason == "length"
	return message, nil
}
