package chat

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sashabaranov/go-openai"
)

var longTool = []openai.Tool{{Function: &openai.FunctionDefinition{Description: strings.Repeat("word ", 6400)}}}

func TestARefusalForLengthSaysWhatTheToolsTake(t *testing.T) {
	for _, refusal := range []reply{
		{400, "", `{"error":{"message":"request (9000 tokens) exceeds the available context size (4096 tokens)"}}`},
		{400, "", `{"error":{"message":"Too long.","code":"context_length_exceeded"}}`},
		{500, "", `{"error":"the model is loaded with context length of only 4096 tokens"}`},
	} {
		e, pauses := scripted(t, []reply{refusal})
		_, err := e.Complete(t.Context(), nil, longTool)
		if got := fmt.Sprint(err); !strings.Contains(got, "tools take about 80") || !strings.Contains(got, "--plugins") || *pauses != nil {
			t.Errorf("%s: got %s after %v", refusal.body, got, *pauses)
		}
	}
}

func TestASilentCutIsReportedOnce(t *testing.T) {
	for usage, want := range map[string]int{`{"prompt_tokens":4096}`: 1, `{"prompt_tokens":6400}`: 0, `"odd"`: 0} {
		e, _ := scripted(t, []reply{{200, "", `{"choices":[{"message":{"content":"Hello"}}],"usage":` + usage + `}`}})
		var notes []string
		e.notify = func(note string) { notes = append(notes, note) }
		for range 2 {
			if _, err := e.Complete(t.Context(), nil, longTool); err != nil {
				t.Fatal(err)
			}
		}
		if len(notes) != want {
			t.Errorf("%s: got the notes %q", usage, notes)
		}
	}
}
