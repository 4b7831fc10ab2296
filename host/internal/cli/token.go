package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/server/auth"
)

func (a *app) tokenCommands() []*cobra.Command {
	group := &cobra.Command{Use: "token", Short: "Keep the static tokens of a hosted server"}
	file := group.PersistentFlags().String("tokens", "", "the `file` of hashed tokens, as serve takes it")
	group.AddCommand(a.addTokenCommand(file), listTokensCommand(file), revokeTokenCommand(file))
	for _, command := range group.Commands() {
		command.PreRunE = func(*cobra.Command, []string) error {
			if *file == "" {
				return usagef("pass --tokens FILE")
			}
			return nil
		}
	}
	return []*cobra.Command{group}
}

func (a *app) addTokenCommand(file *string) *cobra.Command {
	command := &cobra.Command{
		Use: "add PRINCIPAL", Short: "Make a token, and print it this once", Args: cobra.ExactArgs(1),
		Example: "  proviso token add ada@example.org --tokens ~/proviso/tokens.jsonl --tenant design --scopes read,write --days 90",
	}
	tenant := command.Flags().String("tenant", "", "the `name` of the tenant whose records it reaches (default: the workspace's own records)")
	scopes := command.Flags().StringSlice("scopes", []string{string(identity.Read)}, "`scopes` among: "+auth.Join(auth.Scopes))
	days := command.Flags().Uint16("days", 0, "how many `days` it lasts (default: until it is revoked)")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *tenant == "" && command.Flags().Changed("tenant") { // as from a variable that was not set
			return usagef("--tenant needs a name; leave it out for the workspace's own records")
		}
		token := auth.Token{Principal: args[0], Tenant: *tenant}
		for _, scope := range *scopes {
			token.Scopes = append(token.Scopes, identity.Scope(scope))
		}
		if *days > 0 {
			token.Expires = time.Now().UTC().Truncate(time.Second).AddDate(0, 0, int(*days))
		}
		secret, err := token.Mint()
		if err != nil {
			return usageError{err}
		}
		if err := os.MkdirAll(filepath.Dir(*file), 0o700); err != nil {
			return fmt.Errorf("making the folder of the tokens: %w", err)
		}
		if err := auth.EditTokens(*file, func(tokens []auth.Token) ([]auth.Token, error) { return append(tokens, token), nil }); err != nil {
			return err
		}
		a.log.Printf("added %s; the file keeps only its hash, so it cannot be shown again", describeToken(token))
		_, err = fmt.Fprintln(command.OutOrStdout(), secret)
		return err
	}
	return command
}

func listTokensCommand(file *string) *cobra.Command {
	command := &cobra.Command{
		Use: "list", Short: "List the tokens", Args: cobra.NoArgs, Example: "  proviso token list --tokens ~/proviso/tokens.jsonl",
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	chosen := tenantFilter(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		tokens, err := auth.ReadTokens(*file)
		if err != nil {
			return err
		}
		tokens = slices.DeleteFunc(tokens, func(t auth.Token) bool { return !chosen(t) })
		if *asJSON {
			return printJSON(command.OutOrStdout(), append([]auth.Token{}, tokens...))
		}
		table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tPRINCIPAL\tTENANT\tSCOPES\tEXPIRES")
		for _, t := range tokens {
			expires := "never"
			if !t.Expires.IsZero() {
				expires = t.Expires.Format(time.DateOnly)
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", t.ID(), shownName(t.Principal), cmp.Or(shownName(t.Tenant), "(workspace)"),
				auth.Join(t.Scopes), expires)
		}
		return table.Flush()
	}
	return command
}

func revokeTokenCommand(file *string) *cobra.Command {
	command := &cobra.Command{
		Use: "revoke ID|PRINCIPAL", Short: "Remove one token, or all of a principal's", Args: cobra.ExactArgs(1),
		Example: "  proviso token revoke ada@example.org --tokens ~/proviso/tokens.jsonl --tenant design",
	}
	chosen := tenantFilter(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		var revoked []auth.Token
		err := auth.EditTokens(*file, func(tokens []auth.Token) (kept []auth.Token, _ error) {
			for _, t := range tokens {
				if chosen(t) && slices.Contains([]string{t.ID(), t.SHA256, t.Principal}, args[0]) {
					revoked = append(revoked, t)
				} else {
					kept = append(kept, t)
				}
			}
			switch {
			case revoked != nil:
				return kept, nil
			case command.Flags().Changed("tenant"):
				return nil, fmt.Errorf("%s has no token with that id or principal in that tenant; see proviso token list", *file)
			}
			return nil, fmt.Errorf("%s has no token with that id or principal; see proviso token list", *file)
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(command.OutOrStdout(), "Revoked %d:\n", len(revoked))
		for _, t := range revoked {
			fmt.Fprintln(command.OutOrStdout(), "  "+describeToken(t))
		}
		return nil
	}
	return command
}

// tenantFilter gives a command --tenant, and returns whether a token is among those that it chooses.
func tenantFilter(command *cobra.Command) func(auth.Token) bool {
	tenant := command.Flags().String("tenant", "", "only the tokens of the tenant with this `name`, or with '' those that have none (default: all)")
	return func(t auth.Token) bool { return !command.Flags().Changed("tenant") || t.Tenant == *tenant }
}

// shownName puts in quotes a name that could pass for another.
func shownName(name string) string {
	if name != "" && auth.CheckNewName(name) != nil {
		return fmt.Sprintf("%+q", name)
	}
	return name
}

func describeToken(t auth.Token) string {
	if t.Tenant == "" {
		return fmt.Sprintf("%s for %s, on the workspace's own records", t.ID(), t.Principal)
	}
	return fmt.Sprintf("%s for %s, in the tenant %s", t.ID(), t.Principal, t.Tenant)
}
