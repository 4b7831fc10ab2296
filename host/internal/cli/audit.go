package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/audit"
)

const unseen = "This cannot see lines cut off the end of a writer's chain, a whole chain that is gone, or one whose hashes were all written again."

func (a *app) auditCommands() []*cobra.Command {
	verify := &cobra.Command{
		Use:   "verify [FILE...]",
		Short: "Find edits and gaps in an audit log",
		Long: "Check each writer's chain of hashes in the files, or in the configured log, and in those that they were\n" +
			"rotated to, such as FILE.1 and FILE-20270131.gz. Exit with 1 if a line was edited, added, moved or removed.\n" + unseen,
		Example: "  proviso audit verify /var/log/proviso/audit.jsonl\n  proviso audit verify --partial --json audit.jsonl archive/*.gz",
	}
	asJSON := verify.Flags().Bool("json", false, "print the report as JSON, with the last hash of each chain")
	partial := verify.Flags().Bool("partial", false, "older files were removed on purpose, so a chain may start after its first line")
	verify.RunE = func(command *cobra.Command, files []string) error {
		if len(files) == 0 && a.config.Audit == "" {
			return usagef("no audit log is configured here; name its file")
		} else if len(files) == 0 {
			files = []string{a.config.Audit}
		}
		report, err := audit.Verify(files, *partial)
		if err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(command.OutOrStdout(), struct {
				audit.Report
				Limitation string `json:"limitation"`
			}{report, unseen})
		} else {
			printVerified(command.OutOrStdout(), report)
		}
		if err == nil && len(report.Findings) > 0 {
			return errFailed
		}
		return err
	}
	group := &cobra.Command{Use: "audit", Short: "Check the log that --audit writes", Args: cobra.NoArgs}
	group.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
	group.AddCommand(verify)
	return []*cobra.Command{group}
}

func printVerified(out io.Writer, r audit.Report) {
	verdict := "No edit or gap was found."
	for _, f := range r.Findings {
		verdict = "The log is not as it was written."
		fmt.Fprintf(out, "%s:%d: %s\n", f.File, f.Line, f.Problem)
	}
	fmt.Fprintf(out, "%s Lines: %d. Writers: %d. Files: %d.\n", verdict, r.Lines, len(r.Writers), len(r.Files))
	if r.Unchained > 0 {
		fmt.Fprintf(out, "Earlier lines with no hash, which were not checked: %d.\n", r.Unchained)
	}
	fmt.Fprintln(out, unseen)
}
