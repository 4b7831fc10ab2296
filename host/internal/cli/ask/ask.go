// Package ask is a small MCP host: it lets a model answer one question with a server's tools.
package ask

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/sashabaranov/go-openai"

	"github.com/proviso-mcp/proviso/host/internal/cli/ask/chat"
	"github.com/proviso-mcp/proviso/host/internal/cli/terminal"
)

//go:embed system.md
var system string

// Conversation is one question to a model.
type Conversation struct {
	Model *chat.Endpoint
	// Person is nil if there is nobody to ask.
	Person *terminal.Person
	// AllowWrites lets tools write unasked. It answers no question of a plugin's.
	AllowWrites bool
	// MaxTurns bounds the model's replies.
	MaxTurns int
	// Out is shown each call.
	Out io.Writer

	session *mcp.ClientSession
	tools   map[string]*mcp.Tool
}

// Outcome is an answer and the calls that led to it.
type Outcome struct {
	Answer string `json:"answer"`
	Calls  []Step `json:"calls"`
}

// Run connects to a server and asks the question, with the contents of some
// resources. The outcome holds the calls that were made even if there is an error.
func (c *Conversation) Run(ctx context.Context, self *mcp.Implementation, server mcp.Transport, question string, resources []string) (outcome Outcome, err error) {
	outcome.Calls = []Step{}
	options := &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}}
	if c.Person != nil {
		options.ElicitationHandler = c.Person.Elicit
	}
	if c.session, err = mcp.NewClient(self, options).Connect(ctx, server, nil); err != nil {
		return outcome, err
	}
	defer c.session.Close()
	tools, err := c.listTools(ctx)
	if err != nil {
		return outcome, err
	}
	attached, err := c.read(ctx, resources)
	if err != nil {
		return outcome, err
	}
	err = c.loop(ctx, &outcome, tools, []openai.ChatCompletionMessage{
		{Role: openai.ChatMessageRoleSystem, Content: system + "\n" + c.session.InitializeResult().Instructions},
		{Role: openai.ChatMessageRoleUser, Content: attached + question},
	})
	return outcome, err
}

func (c *Conversation) loop(ctx context.Context, outcome *Outcome, tools []openai.Tool, messages []openai.ChatCompletionMessage) error {
	for turn := 1; ; turn++ {
		reply, err := c.Model.Complete(ctx, messages, tools)
		said, calls := strings.TrimSpace(reply.Message.Content), reply.Message.ToolCalls
		switch {
		case err != nil:
			return err
		case len(calls) == 0:
			outcome.Answer = said
			return checkAnswer(said, reply.FinishReason)
		case turn >= c.MaxTurns:
			return fmt.Errorf("the model had no answer after %d turns; ask for less, or raise --max-turns", turn)
		case said != "":
			c.show(said)
		}
		results := make([]openai.ChatCompletionMessage, len(calls))
		for i := range calls {
			step := c.take(ctx, &calls[i], i)
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			outcome.Calls = append(outcome.Calls, step)
			content := cmp.Or(step.Result, "[The result is empty.]") // a tool's message must have content
			results[i] = openai.ChatCompletionMessage{Role: openai.ChatMessageRoleTool, ToolCallID: calls[i].ID, Content: content}
		}
		messages = append(append(messages, reply.Message), results...)
	}
}

func checkAnswer(answer string, finish openai.FinishReason) error {
	switch {
	case finish == openai.FinishReasonLength:
		return errors.New("the model ran out of tokens before it finished")
	case answer == "":
		return errors.New("the model's answer is empty")
	}
	return nil
}

func (c *Conversation) listTools(ctx context.Context) (tools []openai.Tool, err error) {
	c.tools = map[string]*mcp.Tool{}
	for tool, err := range c.session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		c.tools[tool.Name] = tool
		function := &openai.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: tool.InputSchema}
		tools = append(tools, openai.Tool{Type: openai.ToolTypeFunction, Function: function})
	}
	return tools, nil
}

func (c *Conversation) read(ctx context.Context, uris []string) (string, error) {
	var attached strings.Builder
	for _, uri := range uris {
		c.show("> read " + uri)
		result, err := c.session.ReadResource(ctx, &mcp.ReadResourceParams{URI: uri})
		if err != nil {
			return "", fmt.Errorf("--resource %s: %s", uri, c.Model.Printable(reason(err)))
		}
		for _, contents := range result.Contents {
			if len(contents.Blob) > 0 {
				return "", fmt.Errorf("--resource %s: it is not text", uri)
			}
			attached.WriteString(resourceText(contents) + "\n\n")
		}
	}
	return attached.String(), nil
}

func (c *Conversation) show(line string) { fmt.Fprintln(c.Out, c.Model.Printable(line)) }
