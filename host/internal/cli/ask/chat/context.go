package chat

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"

	"github.com/sashabaranov/go-openai"
)

const (
	// bytesPerToken is usual for English and JSON. No tokenizer is likely to reach maxBytesPerToken.
	bytesPerToken    = 4
	maxBytesPerToken = 7

	contextRemedy = "Give the model a larger context (llama.cpp: --ctx-size; Ollama: OLLAMA_CONTEXT_LENGTH), " +
		"or mount fewer tools with --plugins or --skip-tool"
)

// contextRefusal matches the words of OpenAI, vLLM, llama.cpp, LM Studio and Ollama for a request that is too long.
var contextRefusal = regexp.MustCompile(`(?i)context[ _](length|size|window)`)

// overflowError is an endpoint's refusal of a request that does not fit the model's context.
type overflowError struct{ error }

// explain says how much of the request the tools take, since no question is short enough if they do not fit.
func (e overflowError) explain(request openai.ChatCompletionRequest) error {
	return fmt.Errorf("the request does not fit the model's context: %s. %s. %w", sizeOf(request), contextRemedy, e.error)
}

// warnIfCut notices an endpoint that drops part of a long request and answers anyway, as Ollama does.
func (e *Endpoint) warnIfCut(request openai.ChatCompletionRequest, promptTokens int) {
	if e.warnedOfCut || promptTokens == 0 || promptTokens*maxBytesPerToken >= encodedSize(request) {
		return
	}
	e.warnedOfCut = true
	e.notify("the endpoint read only " + strconv.Itoa(promptTokens) + " tokens, so the request may not fit the model's " +
		"context and may have been cut: " + sizeOf(request) + ". " + contextRemedy)
}

func sizeOf(request openai.ChatCompletionRequest) string {
	return fmt.Sprintf("the %d tools take about %d tokens, and the messages about %d",
		len(request.Tools), encodedSize(request.Tools)/bytesPerToken, encodedSize(request.Messages)/bytesPerToken)
}

func encodedSize[T any](part T) int {
	data, _ := json.Marshal(part) // the library has encoded it once
	return len(data)
}
