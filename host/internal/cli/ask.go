package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/base/version"
	"github.com/proviso-mcp/proviso/host/internal/cli/ask"
	"github.com/proviso-mcp/proviso/host/internal/cli/ask/chat"
	"github.com/proviso-mcp/proviso/host/internal/cli/terminal"
	"github.com/proviso-mcp/proviso/host/internal/server"
)

type askFlags struct {
	resources   []string
	yes, asJSON bool
	maxTurns    int
	effort      string
}

func (a *app) askCommand() *cobra.Command {
	var f askFlags
	command := &cobra.Command{
		Use:   "ask QUESTION",
		Short: "Let a model answer a question with the mounted tools",
		Long: "Send a question to a model, make the calls that it asks for, and print its answer. Each call is shown, and you are asked before a write.\n\n" +
			"The endpoint is any that is OpenAI-compatible: set OPENAI_API_KEY, and if need be OPENAI_BASE_URL and MODEL (default gpt-4o-mini).\n" +
			"A .env file may give the key and the model, and never the address. The question and every result go to that endpoint.",
		Example: "  proviso ask 'How do I install it?' --resource docs://README.md\n" +
			"  proviso ask 'Start a project about parking permits' --yes",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			return a.ask(command, strings.TrimSpace(strings.Join(args, " ")), f)
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&f.resources, "resource", nil, "give the model the resource at this `URI` with the question (repeatable)")
	flags.BoolVarP(&f.yes, "yes", "y", false, "let tools write without asking; it never gives an approval")
	flags.IntVar(&f.maxTurns, "max-turns", 12, "the most `replies` that the model may take")
	flags.StringVar(&f.effort, "reasoning-effort", "", "the `effort` to ask of the model, such as none or low; some models need none to use tools")
	flags.BoolVar(&f.asJSON, "json", false, "print the answer and the calls as JSON")
	return command
}

func (a *app) ask(command *cobra.Command, question string, f askFlags) error {
	switch {
	case question == "":
		return usagef("the question is empty")
	case f.maxTurns < 1:
		return usagef("--max-turns must be at least 1")
	}
	ctx, stdout, stderr := command.Context(), command.OutOrStdout(), command.ErrOrStderr()
	ws, err := a.openAndWarn(ctx)
	if err != nil {
		return err
	}
	defer ws.Close()
	dotenvs := []string{absolute(".env"), filepath.Join(a.config.Root, ".env")}
	model, err := chat.Open(os.Getenv, dotenvs, func(note string) { fmt.Fprintln(stderr, a.log.Prefix()+note) })
	if err != nil {
		return usageError{err}
	}
	model.ReasoningEffort = f.effort
	near, far := mcp.NewInMemoryTransports()
	serving, err := server.New(ctx, ws).Connect(ctx, far, nil)
	if err != nil {
		return err
	}
	defer serving.Close()

	conversation := ask.Conversation{Model: model, Person: terminal.Open(stderr), AllowWrites: f.yes, MaxTurns: f.maxTurns, Out: stderr}
	outcome, err := conversation.Run(ctx, &mcp.Implementation{Name: "proviso-ask", Version: version.Number()}, near, question, f.resources)
	outcome.Answer = ws.Guard().Append(outcome.Answer) // a model may quote a claim and drop its limitation
	var printed strings.Builder
	if f.asJSON {
		err = errors.Join(err, printJSON(&printed, outcome))
	} else if outcome.Answer != "" {
		fmt.Fprintln(&printed, outcome.Answer)
	}
	fmt.Fprint(stdout, model.Printable(printed.String()))
	return err
}
