package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/plugin/install"
)

type trustedKey struct {
	Name        string `json:"name"`
	Fingerprint string `json:"fingerprint"`
}

func pluginTrust() *cobra.Command {
	command := &cobra.Command{
		Use:   "trust [KEY_FILE]",
		Short: "List, add or remove the keys that plugins must be signed with",
		Long: "Trust a public key that cosign made, and list the trusted keys. Once there is one, every plugin that is\n" +
			"not built in must be signed by a trusted key, in every root, and a folder given to --plugin is refused.\n" +
			"$" + install.KeysVariable + " lists key files to trust instead, or is \"none\" for no policy.",
		Example: "  proviso plugin trust cosign.pub --name team\n  proviso plugin trust --remove team",
		Args:    cobra.MaximumNArgs(1),
	}
	name := command.Flags().String("name", "", "the `name` of the key (default: its file's)")
	remove := command.Flags().String("remove", "", "stop trusting the key of this `name`")
	report := reporter[[]trustedKey](command, "keys")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		switch {
		case len(args) == 1 && *remove != "", len(args) == 0 && *name != "":
			return usagef("give a KEY_FILE, with --name if you wish, or else --remove NAME")
		case len(args) == 1:
			err = install.Trust(args[0], *name)
		case *remove != "":
			err = install.Distrust(*remove)
		}
		if err != nil {
			return err
		}
		keys, err := install.TrustedKeys()
		if err != nil {
			return err
		}
		if os.Getenv(install.KeysVariable) != "" {
			fmt.Fprintf(command.ErrOrStderr(), "$%s is set, and holds in place of your own keys.\n", install.KeysVariable)
		}
		list := []trustedKey{}
		for _, key := range keys {
			list = append(list, trustedKey{key.Name, key.Fingerprint()})
		}
		return report(list)
	}
	return command
}
