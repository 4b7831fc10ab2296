package cli

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/base/version"
	"github.com/proviso-mcp/proviso/host/internal/cli/mcpclients"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
)

//go:embed mount.tmpl
var mountTemplate string

type mountFlags struct {
	write, guidance, asJSON bool
	scope, file             string
}

// mounting is what mount reports.
type mounting struct {
	Client        string            `json:"client"`
	File          string            `json:"file"`
	Server        mcpclients.Server `json:"server"`
	Configuration string            `json:"configuration"`
	// Written is nil without --write.
	Written *mcpclients.Change `json:"written,omitempty"`
	mcpclients.Offer
	Notes []string `json:"notes"`
	Next  string   `json:"next"`
}

const goRunNote = "go run will delete this program; run \"go install ./host/cmd/proviso\", and mount with the installed one"

// entryName is what every client takes as a server's name, and every format as a key without quotes.
var entryName = regexp.MustCompile(`^[A-Za-z][\w-]*$`)

func (a *app) mountCommand() *cobra.Command {
	var f mountFlags
	command := &cobra.Command{
		Use:   "mount CLIENT",
		Short: "Print or write an MCP client's configuration, and try the server",
		Long: "Print the configuration that makes a client run serve with the flags given here, or merge it into the client's file.\n" +
			"That exact command is started and asked what it offers, which proves the server and not the client.\n\n" +
			"Clients: " + strings.Join(mcpclients.Names(), ", "),
		Example: "  proviso mount claude-code --root ~/project --write\n" +
			"  proviso mount codex --scope user --plugins docs,claims --read-only\n" +
			"  proviso mount gemini --guidance >> GEMINI.md",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("name one client: %s", strings.Join(mcpclients.Names(), ", "))
			}
			return nil
		},
		ValidArgsFunction: completeClients,
		RunE:              func(command *cobra.Command, args []string) error { return a.mount(command, args[0], f) },
	}
	flags := command.Flags()
	flags.BoolVar(&f.write, "write", false, "merge it into the client's file, and leave the rest of that as it is")
	flags.StringVar(&f.scope, "scope", "", "the `scope` of the file: project or user (default project, if the client has one)")
	flags.StringVar(&f.file, "file", "", "the client's `file`, if it is not in the usual place")
	flags.BoolVar(&f.guidance, "guidance", false, "print standing lines for the client's instructions file instead")
	flags.BoolVar(&f.asJSON, "json", false, "print the report as JSON")
	_ = command.RegisterFlagCompletionFunc("scope", cobra.FixedCompletions([]string{mcpclients.Project, mcpclients.User}, cobra.ShellCompDirectiveNoFileComp))
	return command
}

func (a *app) mount(command *cobra.Command, clientName string, f mountFlags) error {
	client, err := mcpclients.Find(clientName)
	if err != nil {
		return usageError{err}
	}
	// Only the flag names the entry: the root's own file must not choose which of a person's servers to replace.
	name := cmp.Or(a.flags.serverName, "proviso")
	switch f.scope = cmp.Or(f.scope, client.Scopes()[0]); {
	case !slices.Contains(client.Scopes(), f.scope):
		return usagef("--scope must be %s for %s", strings.Join(client.Scopes(), " or "), client.Title)
	case !entryName.MatchString(name):
		return usagef("--server-name must be letters, digits, - and _, and start with a letter")
	case f.guidance && f.write:
		return usagef("--guidance only prints; run it apart from --write, and add its lines to %s", client.Instructions)
	}
	ws, err := a.openAndWarn(command.Context())
	if err != nil {
		return err
	}
	defer ws.Close()
	if f.guidance {
		return printGuidance(command, ws, client, name, f.asJSON)
	}
	l, err := a.newLaunch(name, command.InheritedFlags(), ws.Surface)
	if err != nil {
		return err
	}
	if !f.asJSON {
		fmt.Fprintln(command.ErrOrStderr(), "Compiling the plugins, which is slow only the first time.")
	}
	m, err := tryAndWrite(command.Context(), ws, client, l, f)
	if err != nil {
		return err
	}
	if f.asJSON {
		return printJSON(command.OutOrStdout(), m)
	}
	fmt.Fprint(command.OutOrStdout(), m.Configuration)
	var report strings.Builder
	err = template.Must(template.New("").Funcs(template.FuncMap{"row": row, "few": few}).Parse(mountTemplate)).Execute(&report, m)
	fmt.Fprint(command.ErrOrStderr(), report.String())
	return err
}

// tryAndWrite writes last, so that no client is given a command that does not work.
func tryAndWrite(ctx context.Context, ws *workspace.Workspace, client mcpclients.Client, l *launch, f mountFlags) (m mounting, err error) {
	m = mounting{Client: client.Name, File: absolute(f.file), Server: l.Server, Notes: append([]string{}, l.notes...), Next: client.Next}
	if trust := client.Trust[f.scope]; trust != "" {
		m.Notes = append(m.Notes, trust)
	}
	if l.temporary() {
		if f.write {
			return m, errors.New("nothing was written, because " + goRunNote)
		}
		m.Notes = append(m.Notes, "Do not keep this configuration: "+goRunNote+".")
	}
	var within string
	if f.file == "" {
		if m.File, err = client.File(f.scope, ws.Config.Root); err != nil {
			return m, err
		}
		if f.scope == mcpclients.Project {
			within = ws.Config.Root // its links may be a stranger's
		}
	}
	if m.Configuration, err = client.Configuration(l.Server); err != nil {
		return m, err
	}
	for _, p := range ws.Plugins {
		if err := ws.Examine(ctx, p.Name).Err; err != nil {
			return m, fmt.Errorf("the module of %s cannot run: %w", p.Name, err)
		}
	}
	if m.Offer, err = l.Try(ctx, &mcp.Implementation{Name: "proviso-mount", Version: version.Number()}, l.environment()); err != nil || !f.write {
		return m, err
	}
	change, err := client.Write(l.Server, m.File, within)
	if err != nil {
		return m, fmt.Errorf("%s is left as it was: %w\nWithout --write, the configuration is printed for you to add", m.File, err)
	}
	m.Written = &change
	return m, nil
}

// few shortens a list, and says by how much.
func few(names []string) []string {
	const shown = 6
	if len(names) > shown {
		return append(names[:shown:shown], fmt.Sprintf("and %d more", len(names)-shown))
	}
	return names
}
