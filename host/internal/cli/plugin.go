package cli

import (
	"github.com/spf13/cobra"
)

func (a *app) pluginGroup() *cobra.Command {
	group := &cobra.Command{
		Use:   "plugin",
		Short: "Write, test, share and install plugins",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	group.AddCommand(a.authorCommands()...)
	group.AddCommand(a.shareCommands()...)
	return group
}

func (a *app) warn(notes []string) {
	for _, note := range notes {
		a.log.Print(note)
	}
}
