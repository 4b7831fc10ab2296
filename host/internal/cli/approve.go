package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/user"
	"strings"

	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/capability/approval"
	"github.com/proviso-mcp/proviso/host/internal/cli/terminal"
	"github.com/proviso-mcp/proviso/host/internal/server/httpapi"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
)

// tokenVariable holds the token for --server, so that it is never an argument.
const tokenVariable = "PROVISO_TOKEN"

// approver is where requests wait: this workspace, or a server.
type approver interface {
	Waiting(context.Context) ([]approval.Request, error)
	Approval(ctx context.Context, id string) (approval.Request, error)
	Approve(context.Context, approval.Request) error
}

type localApprover struct{ *workspace.Workspace }

func (d localApprover) Approve(ctx context.Context, r approval.Request) error {
	person := "a person"
	if account, err := user.Current(); err == nil {
		person = account.Username
	}
	return d.Workspace.Approve(ctx, r, person+", in a terminal")
}

func (a *app) approveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "approve [ID]",
		Short: "See what is waiting for a person's approval, and give it",
		Long: "Show a request and ask whether you approve it. With no ID, list the requests that are waiting.\n" +
			"It must be run in a terminal, and no flag answers for you.",
		Example: "  proviso approve --root ~/project\n  proviso approve apr-3f9c2a71d04be85566a1c7e0 --root ~/project\n" +
			"  proviso approve apr-3f9c2a71d04be85566a1c7e0 --server https://proviso.example/mcp",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	asJSON := command.Flags().Bool("json", false, "print the list as JSON")
	server := command.Flags().String("server", "", "ask the server whose MCP endpoint is this `URL`, with the token in "+tokenVariable)
	command.RunE = func(command *cobra.Command, args []string) error {
		if *asJSON && len(args) > 0 {
			return usagef("--json is for the list; leave out the ID")
		}
		ctx, out := command.Context(), command.OutOrStdout()
		at, release, err := a.openApprover(ctx, *server)
		if err != nil {
			return err
		}
		defer release()
		if len(args) > 0 {
			return approve(ctx, out, at, args[0])
		}
		waiting, err := at.Waiting(ctx)
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(out, httpapi.ListOf(waiting))
		}
		listWaiting(out, waiting)
		return nil
	}
	return command
}

func (a *app) openApprover(ctx context.Context, server string) (_ approver, release func(), err error) {
	token := strings.TrimSpace(os.Getenv(tokenVariable))
	if server == "" {
		if token != "" {
			a.log.Printf("%s is set, but this looks only in the local workspace; to ask a server, pass --server URL", tokenVariable)
		}
		ws, err := a.openAndWarn(ctx)
		return localApprover{ws}, func() { ws.Close() }, err
	}
	if token == "" {
		return nil, nil, usagef("--server needs a token with the scope approve, in the variable %s", tokenVariable)
	}
	client, err := httpapi.NewClient(server, token)
	if err != nil {
		return nil, nil, usagef("--server: %w", err)
	}
	return client, func() {}, nil
}

func listWaiting(out io.Writer, waiting []approval.Request) {
	if len(waiting) == 0 {
		fmt.Fprintln(out, "Nothing is waiting for approval.")
	}
	for _, r := range waiting {
		headline, _, _ := strings.Cut(r.Summary, "\n")
		if r.ApprovedAt != "" {
			headline += " (approved, not used yet)"
		}
		fmt.Fprintln(out, r.ID+"  "+headline)
	}
}

func approve(ctx context.Context, out io.Writer, at approver, id string) error {
	r, err := at.Approval(ctx, id)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "The %s plugin asked for your approval at %s.\n\n%s\n\n", r.Plugin, r.RequestedAt, r.Summary)
	asked := terminal.Open(out)
	if asked == nil {
		return errors.New("not approved: a person must run this in a terminal")
	}
	if !asked.Confirm(ctx, "An approval is used once, and lapses if any of this changes. Approve?") {
		return errors.New("not approved")
	}
	if err := at.Approve(ctx, r); err != nil {
		return err
	}
	fmt.Fprintln(out, "Approved. It takes effect when the agent makes the same call again.")
	return nil
}
