package terminal

import (
	"bufio"
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestForms(t *testing.T) {
	const form = `{"type": "object", "required": ["a"], "properties": {
		"a": {"type": "boolean", "title": "Go\u001b[2J"}, "b": {"type": "integer", "maximum": 5, "default": 2},
		"c": {"type": "string", "oneOf": [{"const": "x", "title": "X"}]}, "d": {"type": "array", "items": {"enum": ["p", "q"]}}}}`
	for _, c := range []struct{ form, typed, want string }{
		{form, "Y\n3\nx\np, q\n", `{"action":"accept","content":{"a":true,"b":3,"c":"x","d":["p","q"]}}`},
		{form, "maybe\nno\n9\n1.5\n\ny\n\nr\n\n", `{"action":"accept","content":{"a":false,"b":2}}`},
		{form, "\n", `{"action":"decline"}`},
		{form, "y\n", `{"action":"cancel"}`},
		{`{"type": "object"}`, "\n", `{"action":"decline"}`},
	} {
		var shown strings.Builder
		person := Person{in: bufio.NewReader(strings.NewReader(c.typed)), out: &shown}
		result, err := person.Elicit(t.Context(), &mcp.ElicitRequest{Params: &mcp.ElicitParams{Message: "Well?\x1b[8m", RequestedSchema: json.RawMessage(c.form)}})
		if got, _ := json.Marshal(result); err != nil || string(got) != c.want || strings.Contains(shown.String(), "\x1b") {
			t.Errorf("%q gave %s, %v, having shown %q", c.typed, got, err, &shown)
		}
	}
}
