package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/authoring/script"
	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/shell"
	"github.com/proviso-mcp/proviso/host/internal/base/version"
	"github.com/proviso-mcp/proviso/host/internal/release/bundle"
)

const demoScript = "demo.txt"

func (a *app) demoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "demo",
		Short:   "Watch a client work through a small fictional project",
		Long:    "Copy a small fictional workspace to a scratch folder, serve it, and drive the server with a real MCP client.",
		Example: "  proviso demo",
		Args:    cobra.NoArgs,
	}
	command.RunE = func(command *cobra.Command, _ []string) error {
		root, err := os.MkdirTemp("", "proviso-demo-")
		if err != nil {
			return err
		}
		workspace, err := fs.Sub(a.archive, bundle.DemoFolder)
		if err == nil {
			err = os.CopyFS(root, workspace)
		}
		if err != nil {
			return err
		}
		return runDemo(command.Context(), root, command.OutOrStdout())
	}
	return command
}

func runDemo(ctx context.Context, root string, out io.Writer) error {
	source, err := os.ReadFile(filepath.Join(root, demoScript))
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	serve := exec.CommandContext(ctx, self, "serve", "--root", root, "--state", filepath.Join(root, config.StateFolder))
	serve.Stderr = os.Stderr
	client := mcp.NewClient(&mcp.Implementation{Name: "proviso-demo", Version: version.Number()}, nil)
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: serve}, nil)
	if err != nil {
		return fmt.Errorf("starting the server: %w", err)
	}
	runner := script.Runner{Session: session, Root: root, Out: out}
	if err := errors.Join(runner.Run(ctx, demoScript, string(source)), session.Close()); err != nil {
		return err
	}
	fmt.Fprintf(out, "\nOpen the report in a browser:\n  %s\nThe scratch folder is yours to explore or delete. Try:\n  proviso approve --root %s\n",
		filepath.Join(root, runner.Saved("report")), shell.Quote(root))
	return nil
}
