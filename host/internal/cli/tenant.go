package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/server/auth"
	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
)

func (a *app) tenantCommands() []*cobra.Command {
	group := &cobra.Command{
		Use: "tenant", Short: "List, measure, back up, restore or delete a hosted server's tenants",
		Long: "Work on one tenant of the store that serve would use, while it serves. TENANT is a name, or an ID from the list.",
	}
	group.AddCommand(a.listTenantsCommand(), a.measureTenantCommand(), a.backUpTenantCommand(), a.restoreTenantCommand(), a.deleteTenantCommand())
	return []*cobra.Command{group}
}

// onStore returns the RunE of a command that needs the store which serve would use.
func (a *app) onStore(run func(*cobra.Command, store.Options, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		at, err := a.storeAt("-")
		if err != nil {
			return err
		}
		at.Untrusted = workspace.Untrusted(a.config, a.log)
		return run(command, at, args)
	}
}

func (a *app) listTenantsCommand() *cobra.Command {
	command := &cobra.Command{Use: "list", Short: "List the tenants, with their sizes", Args: cobra.NoArgs, Example: "  proviso tenant list"}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	tokensFile := command.Flags().String("tokens", "", "a `file` of tokens, to name tenants that have not written since an upgrade")
	command.RunE = a.onStore(func(command *cobra.Command, at store.Options, _ []string) error {
		tenants, err := store.Tenants(command.Context(), at)
		if err == nil && *tokensFile != "" {
			err = nameFromTokens(tenants, *tokensFile)
		}
		if err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(command.OutOrStdout(), tenants)
		} else {
			err = printTenants(command.OutOrStdout(), tenants)
		}
		for _, t := range tenants {
			if t.Error != "" {
				err = errors.Join(err, fmt.Errorf("%s: %s", t.ID, t.Error))
			}
		}
		return err
	})
	return command
}

func printTenants(out io.Writer, tenants []store.Tenant) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "TENANT\tRECORDS\tON DISK\tID")
	for _, t := range tenants {
		sizes := byteSize(t.RecordBytes) + "\t" + byteSize(t.DiskBytes)
		if t.Error != "" {
			sizes = "?\t?"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", cmp.Or(shownName(t.Name), "(unknown)"), sizes, t.ID)
	}
	return table.Flush()
}

func nameFromTokens(tenants []store.Tenant, file string) error {
	tokens, err := auth.ReadTokens(file)
	names := map[string]string{}
	for _, t := range tokens {
		names[store.TenantID(t.Tenant)] = t.Tenant
	}
	for i, t := range tenants {
		tenants[i].Name = cmp.Or(t.Name, names[t.ID])
	}
	return err
}

func (a *app) measureTenantCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "measure TENANT", Short: "Show what a tenant holds, against its quotas", Args: cobra.ExactArgs(1),
		Example: "  proviso tenant measure design",
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	command.RunE = a.onStore(func(command *cobra.Command, at store.Options, args []string) error {
		usage, err := store.Measure(command.Context(), at, args[0])
		if err != nil {
			return err
		}
		m := measured{usage, int64(a.config.Limits.RecordsMiB) << 20, int64(a.config.Limits.FilesMiB) << 20}
		if *asJSON {
			return printJSON(command.OutOrStdout(), m)
		}
		return printUsage(command.OutOrStdout(), m)
	})
	return command
}

// measured is what a tenant holds, and what it may.
type measured struct {
	store.Usage
	QuotaBytes     int64 `json:"quotaBytes"`
	FileQuotaBytes int64 `json:"fileQuotaBytes"`
}

func printUsage(out io.Writer, u measured) error {
	fmt.Fprintf(out, "%s has %s of records, of a quota of %s, and takes %s on disk with its files and indexes.\n",
		cmp.Or(u.Name, u.ID), byteSize(u.RecordBytes), byteSize(u.QuotaBytes), byteSize(u.DiskBytes))
	fmt.Fprintf(out, "Its files (%d) take %s, of a quota of %s.\n\n", u.Files, byteSize(u.FileBytes), byteSize(u.FileQuotaBytes))
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "COLLECTION\tRECORDS\tSIZE")
	for _, c := range u.Collections {
		fmt.Fprintf(table, "%s\t%d\t%s\n", c.Name, c.Records, byteSize(c.Bytes))
	}
	return table.Flush()
}

func byteSize(bytes int64) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}

// record runs an operator's command once it is in the audit log, if there is one, and adds a line if it fails.
func (a *app) record(command *cobra.Command, tenant string, query *jsontree.Value, run func() error) error {
	if a.loadErr != nil && a.config.Audit == "" && command.Flags().Changed("audit") {
		return a.loadErr
	}
	log, err := audit.Open(command.Context(), a.config, a.log)
	if err != nil {
		return err
	}
	defer log.Close()
	entry := log.Begin(identity.Caller{Tenant: tenant}, audit.Subject{Kind: command.Parent().Name(), Name: command.Name()})
	entry.Query(query)
	if err := entry.Answer(audit.OK, nil, true); err != nil {
		return err
	}
	return entry.End(run())
}
