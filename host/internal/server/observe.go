package server

import (
	"context"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Outcome is how a tool call went. It holds nothing that a caller chose.
type Outcome struct {
	// Plugin and Tool are empty for a tool that is not served.
	Plugin, Tool string
	// Result is ok, error or input_required.
	Result string
	Took   time.Duration
}

func (s surface) observed(ctx context.Context, r *mcp.CallToolRequest) (mcp.Result, error) {
	began := time.Now()
	result, err := s.callTool(ctx, r)
	if s.observe == nil {
		return result, err
	}
	outcome := Outcome{Result: "error", Took: time.Since(began)}
	if plugin, served := s.ws.Tools[r.Params.Name]; served {
		outcome.Plugin, outcome.Tool = plugin.Name, r.Params.Name
	}
	if _, succeeded := result.(*toolResult); succeeded {
		outcome.Result = "ok"
	} else if reply, _ := result.(*mcp.CallToolResult); reply != nil && reply.InputRequests != nil {
		outcome.Result = "input_required"
	}
	s.observe(outcome)
	return result, err
}
