package cli

import (
	_ "embed"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/cli/mcpclients"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
)

//go:embed guidance.md
var standingLines string

// printGuidance includes the plugins' own instructions, because not every client shows them to its model.
func printGuidance(command *cobra.Command, ws *workspace.Workspace, client mcpclients.Client, name string, asJSON bool) error {
	lines := fmt.Sprintf(standingLines, name)
	if instructions := ws.Guard().Append(ws.Instructions()); instructions != "" {
		lines += "\n" + instructions + "\n"
	}
	if asJSON {
		return printJSON(command.OutOrStdout(), map[string]string{"client": client.Name, "for": client.Instructions, "guidance": lines})
	}
	fmt.Fprint(command.OutOrStdout(), lines)
	fmt.Fprintf(command.ErrOrStderr(), "\nThese lines are for %s.\n", client.Instructions)
	return nil
}
