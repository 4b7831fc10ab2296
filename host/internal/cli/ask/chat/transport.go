package chat

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

const maxReplyMiB = 8

// httpClient follows no redirect, so the key and the conversation go only where they were told to.
var httpClient = &http.Client{
	Timeout:       5 * time.Minute,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// transport carries the library's requests. It keeps the query of the endpoint's address, bounds the reply, words
// failures without the key, and bridges the ways in which other providers differ from OpenAI.
type transport struct{ *Endpoint }

// Do returns an error unless the reply has at least one choice.
func (t transport) Do(original *http.Request) (*http.Response, error) {
	ctx := original.Context()
	body, err := t.withExtras(original.Body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, original.Method, t.url.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = original.Header
	response, err := httpClient.Do(request)
	if err != nil {
		return nil, t.unreachable(ctx, errors.Unwrap(err)) // without the address, whose query may hold a secret
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReplyMiB<<20+1))
	switch {
	case err != nil:
		return nil, t.unreachable(ctx, err)
	case len(data) > maxReplyMiB<<20:
		return nil, fmt.Errorf("the reply from %s is larger than %d MiB", t.url.Host, maxReplyMiB)
	case response.StatusCode != http.StatusOK:
		return nil, t.refusal(response, data)
	}
	reply, _ := jsontree.Parse(data)
	choices := reply.GetList("choices")
	if len(choices) == 0 {
		return nil, fmt.Errorf("the reply from %s is not a chat completion; check %s: %s", t.url.Host, urlVariable, t.reason(data))
	}
	for _, call := range choices[0].Get("message").GetList("tool_calls") {
		t.normalize(call)
	}
	// The library would refuse a reply for the type of a field that nothing here reads.
	kept := jsontree.NewObject().Set("choices", jsontree.NewList(choices[0]))
	if tokens, err := strconv.Atoi(reply.Get("usage").Get("prompt_tokens").String()); err == nil {
		kept.Set("usage", jsontree.NewObject().Set("prompt_tokens", jsontree.NewInt(tokens)))
	}
	response.Body = io.NopCloser(bytes.NewReader(kept.JSON()))
	return response, nil
}

// normalize gives a tool call the form that OpenAI's have. Some endpoints leave out its id or its type, or send its
// arguments as an object. Gemini adds extra_content, which the library would drop, and wants it back.
func (t transport) normalize(call *jsontree.Value) {
	id := cmp.Or(call.GetString("id"), "call_"+rand.Text())
	call.Set("id", jsontree.NewString(id)).Set("type", jsontree.NewString("function"))
	function := call.Get("function")
	if arguments := function.Get("arguments"); arguments != nil && arguments.Kind != jsontree.String && arguments.Kind != jsontree.Null {
		function.Set("arguments", jsontree.NewString(arguments.String()))
	}
	t.extras[id] = call.Get("extra_content")
}

// withExtras returns a request's body with each tool call's extra_content put back.
func (t transport) withExtras(body io.Reader) ([]byte, error) {
	data, err := io.ReadAll(body)
	if err != nil {
		return nil, err
	}
	request, err := jsontree.Parse(data)
	for _, message := range request.GetList("messages") {
		for _, call := range message.GetList("tool_calls") {
			if extra := t.extras[call.GetString("id")]; extra != nil {
				call.Set("extra_content", extra)
			}
		}
	}
	return request.JSON(), err
}
