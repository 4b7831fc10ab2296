package script

import (
	"context"
	"io"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Runner drives any MCP server, so this one answers with what it was sent.
func TestCompletionAndContentItems(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "echo"}, &mcp.ServerOptions{
		CompletionHandler: func(_ context.Context, r *mcp.CompleteRequest) (*mcp.CompleteResult, error) {
			ref, argument := r.Params.Ref, r.Params.Argument
			return &mcp.CompleteResult{Completion: mcp.CompletionResultDetails{Values: []string{ref.Name, ref.URI, argument.Name, argument.Value}}}, nil
		},
	})
	server.AddTool(&mcp.Tool{Name: "draw", InputSchema: map[string]string{"type": "object"}}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: `{"content": 1}`}, &mcp.ImageContent{MIMEType: "image/png", Data: []byte{1}}}}, nil
	})
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	runner := Runner{Session: session, Out: io.Discard}
	if err := runner.Run(t.Context(), t.Name(), `complete notes://{id} id two words
want completion.values ["", "notes://{id}", "id", "two words"]
complete hello who
want completion.values ["hello", "", "who", ""]
call draw
want content 1
want @content.1.mimeType "image/png"`); err != nil {
		t.Fatal(err)
	}
}
