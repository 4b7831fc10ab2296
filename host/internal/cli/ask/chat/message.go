package chat

import (
	"encoding/json"
	"strings"
)

// Message is one turn of a conversation.
type Message struct {
	Role    string `json:"role"` // system, user, assistant or tool
	Content Text   `json:"content"`
	Calls   []Call `json:"tool_calls,omitempty"`
	// CallID says which call a tool's message answers.
	CallID  string `json:"tool_call_id,omitempty"`
	Refusal Text   `json:"refusal,omitempty"`
	// Reasoning is not read, but some providers want it back.
	Reasoning json.RawMessage `json:"reasoning_content,omitempty"`
	// CutShort says that the model ran out of tokens.
	CutShort bool `json:"-"`
}

// Call is a model's request to use a tool.
type Call struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string    `json:"name"`
		Arguments Arguments `json:"arguments"`
	} `json:"function"`
	// Extra is not read, but some providers want it back.
	Extra json.RawMessage `json:"extra_content,omitempty"`
}

// Function is a tool, as a model is told of it.
type Function struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Parameters  any    `json:"parameters"` // a JSON Schema
}

// Text is a message's content, which endpoints send as a string, as null or as a list of parts.
type Text string

// UnmarshalJSON implements json.Unmarshaler.
func (t *Text) UnmarshalJSON(data []byte) error {
	var parts []struct{ Text string }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(t))
	}
	var joined strings.Builder
	for _, part := range parts {
		joined.WriteString(part.Text)
	}
	*t = Text(joined.String())
	return nil
}

// Arguments is what a model wrote for a call, valid or not. Some endpoints send the object itself in place of a string.
type Arguments string

// UnmarshalJSON implements json.Unmarshaler.
func (a *Arguments) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(a)) != nil {
		*a = Arguments(data)
	}
	return nil
}
