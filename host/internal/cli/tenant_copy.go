package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/server/auth"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

func (a *app) backUpTenantCommand() *cobra.Command {
	return &cobra.Command{
		Use: "backup TENANT TO", Short: "Copy a tenant's records and files, as of one moment, and verify them",
		Long:    "Copy a tenant, as of one moment, to a folder or a postgres:// URL that holds nothing of it, and verify the copy.",
		Example: "  proviso tenant backup design backups/design-monday", Args: cobra.ExactArgs(2),
		RunE: a.onStore(func(command *cobra.Command, at store.Options, args []string) error {
			to, err := a.storeAt(args[1])
			if err != nil {
				return err
			}
			return a.record(command, args[0], jsontree.NewObject().Set("to", placeOf(to)), func() error {
				copied, err := store.CopyTenant(command.Context(), at, to, args[0], "", false)
				if errors.Is(err, store.ErrNotEmpty) {
					return errors.New("the target already holds that tenant, and was not changed; back up to a new folder")
				} else if err == nil {
					fmt.Fprintf(command.OutOrStdout(), "Backed up and verified %s (records: %d).\n", args[0], copied.Records)
				}
				return err
			})
		}),
	}
}

func (a *app) restoreTenantCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "restore TENANT FROM", Short: "Bring a tenant back from a backup, in one transaction",
		Long: "Bring a tenant back, in one transaction, from what `tenant backup` or `store copy` made. No other tenant changes.",
		Example: "  proviso tenant restore design backups/design-monday --replace\n" +
			"  proviso tenant restore --workspace backups/monday --replace",
	}
	replace := command.Flags().Bool("replace", false, "erase what the tenant holds now, or keep it aside if it is damaged")
	as := command.Flags().String("as", "", "restore it under this other `name`")
	own := command.Flags().Bool("workspace", false, "in place of TENANT: the workspace's own records")
	command.MarkFlagsMutuallyExclusive("as", "workspace")
	command.Args = func(command *cobra.Command, args []string) error {
		if *own {
			return cobra.ExactArgs(1)(command, args)
		}
		return cobra.ExactArgs(2)(command, args)
	}
	command.RunE = a.onStore(func(command *cobra.Command, at store.Options, args []string) error {
		if err := auth.CheckNewName(*as); err != nil && command.Flags().Changed("as") {
			return usagef("--as %w", err)
		}
		from, err := a.storeAt(args[len(args)-1])
		if err != nil {
			return err
		}
		tenant, restore := "", func() (store.Copied, error) { return store.CopyOwn(command.Context(), from, at, *replace) }
		if !*own {
			tenant, restore = args[0], func() (store.Copied, error) {
				return store.CopyTenant(command.Context(), from, at, args[0], *as, *replace)
			}
		}
		query := jsontree.NewObject().Set("tenant", jsontree.NewString(tenant)).Set("from", placeOf(from))
		return a.record(command, cmp.Or(*as, tenant), query, func() error {
			name := cmp.Or(*as, tenant, "the workspace")
			copied, err := restore()
			if errors.Is(err, store.ErrNotEmpty) {
				return fmt.Errorf("%s holds records, and was not changed; pass --replace to erase them, or restore a tenant --as NAME", name)
			} else if err == nil {
				printRestored(command.OutOrStdout(), name, copied)
			}
			return err
		})
	})
	return command
}

func printRestored(out io.Writer, name string, copied store.Copied) {
	if copied.Unchanged > 0 {
		fmt.Fprintf(out, "Restored and verified %s (records: %d). ", name, copied.Records)
	} else {
		fmt.Fprintf(out, "Restored %s (records: %d). The source has no digest, so a change to it would not be seen. ", name, copied.Records)
	}
	fmt.Fprintln(out, "Words that were erased after the backup are back: repeat those erasures.")
	if copied.Damaged != "" {
		fmt.Fprintf(out, "The damaged files are kept in %s. No erasure reaches them, so delete them when you can.\n", copied.Damaged)
	}
}

func (a *app) deleteTenantCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "delete TENANT", Short: "Erase a tenant's records and files for good", Args: cobra.ExactArgs(1),
		Example: "  proviso tenant delete design --yes",
	}
	sure := command.Flags().Bool("yes", false, "do it; there is no way back but a backup")
	command.RunE = a.onStore(func(command *cobra.Command, at store.Options, args []string) error {
		if !*sure {
			return usagef("this erases all that %s holds, for good; pass --yes", args[0])
		}
		return a.record(command, args[0], jsontree.NewObject(), func() error {
			if err := store.DeleteTenant(command.Context(), at, args[0]); err != nil {
				return err
			}
			fmt.Fprintf(command.OutOrStdout(), "Deleted %s. Its backups and audit lines remain, and its tokens start an empty store until they are revoked.\n", args[0])
			if remains := at.Remains(); remains != "" {
				fmt.Fprintln(command.OutOrStdout(), remains)
			}
			return nil
		})
	})
	return command
}
