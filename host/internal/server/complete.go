package server

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/call"
)

// maxValues is MCP's limit.
const maxValues = 100

func (s surface) complete(ctx context.Context, params *mcp.CompleteParams) (mcp.Result, error) {
	if params == nil || params.Ref == nil || params.Argument.Name == "" {
		return nil, protocolError(fault.New(fault.Invalid, "A completion needs a ref, and an argument with a name."), "")
	}
	var typing call.Typing
	typing.Ref.Type, typing.Ref.Name, typing.Ref.URI = strings.TrimPrefix(params.Ref.Type, "ref/"), params.Ref.Name, params.Ref.URI
	typing.Argument.Name, typing.Argument.Value = params.Argument.Name, params.Argument.Value
	if params.Context != nil {
		typing.Context.Arguments = params.Context.Arguments
	}
	found, err := s.ws.Complete(ctx, typing)
	if err != nil {
		return nil, protocolError(err, "")
	}
	values, total := append([]string{}, found.Values[:min(len(found.Values), maxValues)]...), max(found.Total, len(found.Values))
	return &mcp.CompleteResult{Completion: mcp.CompletionResultDetails{Values: values, Total: total, HasMore: found.HasMore || total > len(values)}}, nil
}
