package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

func (a *app) storeCommands() []*cobra.Command {
	group := &cobra.Command{Use: "store", Short: "Back up, restore or move the records"}
	group.AddCommand(a.storeCopyCommand())
	return []*cobra.Command{group}
}

func (a *app) storeCopyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "copy FROM TO",
		Short: "Copy every tenant's records to an empty store, and verify them",
		Long: "Copy every tenant's records, whichever plugins are mounted. FROM and TO are each a state folder or a postgres:// URL,\n" +
			"or - for the store that serve would use, which keeps a password in $PROVISO_STORE out of the arguments.\n" +
			"FROM can be in use: what is written to it meanwhile may be left out. TO must hold no records.",
		Example: "  proviso store copy - backups/monday\n  proviso store copy .proviso postgres://proviso@db.example/proviso",
		Args:    cobra.ExactArgs(2),
	}
	asJSON := command.Flags().Bool("json", false, "print what was copied as JSON")
	command.RunE = func(command *cobra.Command, args []string) error {
		from, err := a.storeAt(args[0])
		if err != nil {
			return err
		}
		to, err := a.storeAt(args[1])
		if err != nil {
			return err
		}
		query := jsontree.NewObject().Set("from", placeOf(from)).Set("to", placeOf(to))
		return a.record(command, "", query, func() error {
			copied, err := store.Copy(command.Context(), from, to)
			if err != nil {
				return err
			}
			out := command.OutOrStdout()
			if *asJSON {
				return printJSON(out, copied)
			}
			fmt.Fprintf(out, "Copied and verified (tenants: %d, records: %d, references: %d).\n", copied.Tenants, copied.Records, copied.References)
			if unknown := copied.Tenants - copied.Unchanged; from.Backup && unknown > 0 {
				fmt.Fprintf(out, "The copy equals the source. But that has no digest for %d of its tenants, so a change to them would not be seen.\n", unknown)
			}
			return nil
		})
	}
	return command
}

// placeOf names a store in the audit log, without a password.
func placeOf(at store.Options) *jsontree.Value {
	switch {
	case !at.Backup:
		return jsontree.NewString("-")
	case at.URL != "":
		shown, _ := store.WithoutPassword(at.URL)
		return jsontree.NewString(shown)
	}
	return jsontree.NewString(at.Dir)
}

// storeAt takes anything like a connection string for a URL, so that a password never becomes a folder's name.
func (a *app) storeAt(place string) (store.Options, error) {
	switch {
	case place == "":
		return store.Options{}, usagef("FROM and TO must each be a state folder, a postgres:// URL or -; one is empty")
	case place == "-" && a.config.State == "":
		return store.Options{}, a.loadErr
	case place == "-":
		return store.Options{Dir: a.config.State, URL: a.config.Store}, nil
	case strings.Contains(place, "://") || strings.HasPrefix(place, "postgres:") || strings.Contains(place, "host=") || strings.Contains(place, "password="):
		if err := store.CheckURL(place); err != nil {
			return store.Options{}, usageError{err}
		}
		return store.Options{URL: place, Backup: true}, nil
	}
	dir := absolute(place)
	return store.Options{Dir: dir, Backup: dir != a.config.State || a.config.Store != ""}, nil
}
