package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/capability/browser"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser/npm"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
)

// readiness is what setup prints.
type readiness struct {
	// Packages lists, by plugin, those that are now installed.
	Packages map[string][]string `json:"packages"`
	Browser  *browser.Found      `json:"browser,omitempty"`
	Problems []string            `json:"problems"`
}

func (a *app) setupCommands() []*cobra.Command {
	command := &cobra.Command{
		Use:   "setup",
		Short: "Install what plugins need, and look for Chromium",
		Long: "Fetch with npm the packages that installed plugins pin, into your cache folder; no install script runs.\n" +
			"If a plugin uses a browser, start Chromium once, or print the command that installs it. The exit code is 1 if something is missing.",
		Example: "  proviso setup",
		Args:    cobra.NoArgs,
	}
	asJSON := command.Flags().Bool("json", false, "print the report as JSON")
	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		if a.loadErr != nil {
			return a.loadErr
		}
		r := a.setUp(command.Context())
		if *asJSON {
			err = printJSON(command.OutOrStdout(), r)
		} else {
			r.print(command.OutOrStdout())
		}
		if err == nil && len(r.Problems) > 0 {
			return errFailed
		}
		return err
	}
	return []*cobra.Command{command}
}

// setUp prepares every installed plugin, mounted by default or not, unless --plugins picks some.
func (a *app) setUp(ctx context.Context) readiness {
	r := readiness{Packages: map[string][]string{}, Problems: []string{}}
	plugins := slices.DeleteFunc(slices.Clone(a.installed), func(p *mount.Plugin) bool {
		return a.flags.plugins != nil && !p.PickedBy(a.config.Plugins)
	})
	for _, p := range plugins {
		if err := npm.In(a.config.Cache, p.Setup.NPM).Install(ctx); err != nil {
			r.Problems = append(r.Problems, fmt.Sprintf("%s: %v", p.Name, err))
			continue
		}
		for _, name := range names(p.Setup.NPM) {
			r.Packages[p.Name] = append(r.Packages[p.Name], name+"@"+p.Setup.NPM[name].Version)
		}
	}
	if slices.ContainsFunc(plugins, func(p *mount.Plugin) bool { return p.Grants.Has(browser.Capability.Name) }) {
		named := os.Getenv(browser.Variable)
		r.Browser = new(browser.Find(named))
		chromium := browser.New(named)
		defer chromium.Close()
		if err := chromium.Try(ctx); err != nil {
			r.Browser.Ready, r.Problems = false, append(r.Problems, err.Error())
		}
	}
	return r
}

func (r readiness) print(out io.Writer) {
	for _, plugin := range names(r.Packages) {
		fmt.Fprintf(out, "%s has %s\n", plugin, strings.Join(r.Packages[plugin], ", "))
	}
	if r.Browser != nil && r.Browser.Ready {
		fmt.Fprintf(out, "Chromium is %s\n", r.Browser.ExecutablePath)
	}
	for _, problem := range r.Problems {
		fmt.Fprintf(out, "PROBLEM: %s\n", problem)
	}
	if len(r.Problems) == 0 {
		fmt.Fprintln(out, "Ready.")
	}
}
