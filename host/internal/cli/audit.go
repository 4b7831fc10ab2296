package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/audit"
)

const (
	unseen        = "This cannot see lines cut off the end of a writer's chain, or a whole chain that is gone."
	unseenUnkeyed = "This cannot see lines cut off the end of a writer's chain, a whole chain that is gone, or one whose hashes were all written again."
)

func auditKeys() ([]string, error) {
	written, set := os.LookupEnv(audit.KeyVariable)
	keys := strings.Fields(written)
	if set && len(keys) == 0 || slices.ContainsFunc(keys, func(key string) bool { return len(key) < minKeyLen }) {
		return nil, usagef("each key in %s must have at least %d characters, and no space", audit.KeyVariable, minKeyLen)
	}
	return keys, nil
}

func (a *app) auditCommands() []*cobra.Command {
	verify := &cobra.Command{
		Use:   "verify [FILE...]",
		Short: "Find edits and gaps in an audit log",
		Long: "Check each writer's chain of hashes in the files, or in the configured log, and in those that they were\n" +
			"rotated to, such as FILE.1 and FILE-20270131.gz. Exit with 1 if a line was edited, added, moved or removed.\n" +
			"With $" + audit.KeyVariable + " set, every line must also have been signed with it.\n" + unseenUnkeyed,
		Example: "  proviso audit verify /var/log/proviso/audit.jsonl\n  proviso audit verify --partial --json audit.jsonl archive/*.gz",
	}
	asJSON := verify.Flags().Bool("json", false, "print the report as JSON, with the last hash of each chain")
	var options audit.Options
	verify.Flags().BoolVar(&options.Partial, "partial", false, "older files were removed on purpose, so a chain may start after its first line")
	verify.Flags().TimeVar(&options.KeyedSince, "keyed-since", time.Time{}, []string{time.DateOnly, time.RFC3339},
		"the `time` when the log got its key; lines dated earlier need no signature")
	withoutKey := verify.Flags().Bool("without-key", false, "check only the hashes, even of a log that has a key")
	verify.RunE = func(command *cobra.Command, files []string) error {
		if len(files) == 0 && a.config.Audit == "" {
			return usagef("no audit log is configured here; name its file")
		} else if len(files) == 0 {
			files = []string{a.config.Audit}
		}
		keys, err := auditKeys()
		if err != nil {
			return err
		} else if !*withoutKey {
			options.Keys = keys
		}
		if !options.KeyedSince.IsZero() && len(options.Keys) == 0 {
			return usagef("--keyed-since needs the key, in %s", audit.KeyVariable)
		}
		report, err := audit.Verify(files, options)
		if err != nil {
			return err
		} else if report.Unchecked > 0 && !*withoutKey {
			return usagef("the log has a key; set %s, or pass --without-key to check only its hashes", audit.KeyVariable)
		}
		if *asJSON {
			err = printJSON(command.OutOrStdout(), struct {
				audit.Report
				Limitation string `json:"limitation"`
			}{report, limitationOf(report)})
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
	if r.Keyed > 0 {
		fmt.Fprintf(out, "Lines that the key vouches for: %d of %d.\n", r.Keyed, r.Lines+r.Unchained)
	}
	fmt.Fprintln(out, limitationOf(r))
}

func limitationOf(r audit.Report) string {
	if r.Keyed > 0 && r.Keyed == r.Lines+r.Unchained {
		return unseen
	}
	return unseenUnkeyed
}
