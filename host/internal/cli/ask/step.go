package ask

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/sashabaranov/go-openai"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

const (
	maxCallsInTurn = 32
	maxLineLength  = 200
)

// Step is one call that the model asked for.
type Step struct {
	Tool string `json:"tool"`
	// Arguments is what the model wrote, and Result what it was told.
	Arguments string `json:"arguments"`
	Result    string `json:"result"`
	Failed    bool   `json:"failed"`
}

// take makes the nth call of a turn. Whatever goes wrong is the model's to read and repair.
func (c *Conversation) take(ctx context.Context, call *openai.ToolCall, n int) Step {
	step := Step{Tool: call.Function.Name, Arguments: cmp.Or(strings.TrimSpace(call.Function.Arguments), "{}")}
	arguments, err := jsontree.Parse([]byte(step.Arguments))
	if err == nil && arguments.Kind != jsontree.Object {
		err = errors.New("it is another kind of value")
	}
	if err == nil {
		step.Arguments = arguments.String()
	}
	call.Function.Arguments = step.Arguments
	c.show("> " + c.clip(step.Tool+" "+step.Arguments))
	var result *mcp.CallToolResult
	switch {
	case err != nil:
		call.Function.Arguments = "{}" // some endpoints refuse a conversation that holds broken JSON
		result = refuse(fault.Invalid, "The arguments must be one JSON object (%v). Call it again. You sent: %s", err, c.clip(step.Arguments))
	case n >= maxCallsInTurn:
		result = refuse(fault.Invalid, "Make at most %d calls at once. This one was not made.", maxCallsInTurn)
	default:
		result = c.call(ctx, step.Tool, step.Arguments)
	}
	step.Result, step.Failed = resultText(result), result.IsError
	if refusal, _ := jsontree.Parse([]byte(step.Result)); step.Failed {
		c.show("  refused: " + c.clip(cmp.Or(refusal.Get("error").GetString("message"), step.Result)))
	} else {
		c.show("  " + c.clip(step.Result))
	}
	return step
}

func (c *Conversation) call(ctx context.Context, name, arguments string) *mcp.CallToolResult {
	switch tool := c.tools[name]; {
	case tool == nil:
		return refuse(fault.Invalid, "There is no tool %q.%s", c.clip(name), fault.Suggest(name, slices.Sorted(maps.Keys(c.tools))))
	case c.AllowWrites || tool.Annotations != nil && tool.Annotations.ReadOnlyHint:
	case c.Person == nil:
		return refuse(fault.Denied, "%s writes, and there is no terminal to ask in. Nothing was changed. The person can allow writes with --yes.", name)
	case !c.confirm(ctx, name, arguments):
		return refuse(fault.Denied, "The person declined this call. Nothing was changed. Do not try it again.")
	}
	result, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return refuse(fault.Invalid, "%s", reason(err))
	}
	return result
}

// confirm shows what the call's line left out, so that nobody allows what they have not seen.
func (c *Conversation) confirm(ctx context.Context, name, arguments string) bool {
	if line := name + " " + arguments; c.clip(line) != line {
		c.show("  in full: " + arguments)
	}
	return c.Person.Confirm(ctx, "  "+name+" writes. Allow it?")
}

// clip hides the key first, or a part of it could be left.
func (c *Conversation) clip(s string) string { return text.Clip(c.Model.Printable(s), maxLineLength) }

// refuse answers as the server does, so that a model meets one form of error.
func refuse(code, format string, args ...any) *mcp.CallToolResult {
	refusal := jsontree.NewObject().Set("code", jsontree.NewString(code)).Set("message", jsontree.NewString(fmt.Sprintf(format, args...)))
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: jsontree.NewObject().Set("error", refusal).String()}}}
}

// reason returns a server's own words, without the SDK's around them.
func reason(err error) string {
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return refusal.Message
	}
	return err.Error()
}

const notText = "[Content that is not text was left out.]"

// resultText is a result as a tool's message can carry it.
func resultText(result *mcp.CallToolResult) string {
	var parts []string
	for _, content := range result.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			parts = append(parts, content.Text)
		case *mcp.EmbeddedResource:
			parts = append(parts, resourceText(content.Resource))
		case *mcp.ResourceLink:
			parts = append(parts, strings.TrimSpace(fmt.Sprintf("[%s](%s) %s", content.Name, content.URI, content.Description)))
		default:
			parts = append(parts, notText)
		}
	}
	return strings.Join(parts, "\n")
}

func resourceText(contents *mcp.ResourceContents) string {
	if contents == nil || len(contents.Blob) > 0 {
		return notText
	}
	return fmt.Sprintf("<resource uri=%q>\n%s\n</resource>", contents.URI, contents.Text)
}
