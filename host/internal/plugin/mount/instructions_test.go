package mount

import (
	"fmt"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
)

func TestTheFirstLineSaysWhatTheServedToolsAreFor(t *testing.T) {
	plugin := func(name, description, instructions string) *Plugin {
		const fields = `"description": %q, "instructions": %q, "tools": {"%s_get": {"readOnly": true}}`
		return declare(t, name, fmt.Sprintf(fields, description, instructions, name))
	}
	s, err := mountWith(t, config.Config{SkipTools: []string{"skipped_*"}}, nil,
		plugin("berths", "Book a\nberth.", ""), plugin("long", strings.Repeat("word ", 80), ""), plugin("plain", "", ""),
		plugin("skipped", "Nothing", ""), plugin("tides", "Tide tables", "Ask for\nthe tide."),
		declare(t, "pack", `"description": "Methods alone"`))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := s.Instructions(), "Tide tables. Book a berth. Tools for long, plain.\n\nAsk for\nthe tide."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
