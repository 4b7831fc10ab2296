package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/authoring"
	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/cli/terminal"
	"github.com/proviso-mcp/proviso/host/internal/plugin/install"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/registry"
)

func (a *app) pluginAdd() *cobra.Command {
	command := &cobra.Command{
		Use:   "add [SOURCE]",
		Short: "Install or update a plugin, or all that proviso.lock lists",
		Long: "Show what a plugin may touch, ask whether you agree, and pin it in the root's proviso.lock.\n" +
			"SOURCE is a registry's reference, a folder, a package file, a module, an OCI layout, or an HTTPS URL\n" +
			"that ends in @sha256:DIGEST. With no SOURCE, install what proviso.lock lists.",
		Example: "  proviso plugin add registry.example.com/team/tides:1.0\n  proviso plugin add ./tides\n  proviso plugin add",
		Args:    cobra.MaximumNArgs(1),
	}
	yes := command.Flags().BoolP("yes", "y", false, "agree without being asked")
	name := command.Flags().String("name", "", "the `name` of a module that has no manifest (default: its file's or repository's)")
	report := reporter[[]pluginReport](command, "added")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *name != "" && len(args) == 0 {
			return usagef("--name needs a SOURCE")
		} else if err := registry.CheckName(*name); *name != "" && err != nil {
			return usageError{err}
		}
		installer, err := a.installer(command, *yes)
		if err != nil {
			return err
		}
		if len(args) == 0 {
			return a.restoreLocked(command, installer, report)
		}
		a.warn(authoring.Stale(args[0]))
		source, err := registry.ParseSource(args[0])
		if err != nil {
			return usageError{err}
		}
		plugin, err := installer.Add(command.Context(), source, *name)
		if errors.Is(err, registry.ErrUntrusted) {
			return fmt.Errorf("%s: %w", source, err)
		} else if err != nil {
			return err
		}
		if filepath.IsAbs(plugin.Pin.Source) {
			a.log.Printf("%s is outside the root, so a teammate may not have it; push it to a registry to share it", plugin.Pin.Source)
		}
		return report([]pluginReport{reportInstalled(plugin)})
	}
	return command
}

// restoreLocked goes on past a plugin that fails or is declined.
func (a *app) restoreLocked(command *cobra.Command, installer install.Installer, report func([]pluginReport) error) error {
	added := []pluginReport{}
	var errs []error
	for _, name := range installer.Lock.Names() {
		if plugin, err := installer.Restore(command.Context(), name); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", name, err))
		} else {
			added, a.installed = append(added, reportInstalled(plugin)), a.alongside(plugin.Plugin)
		}
		if command.Context().Err() != nil {
			break
		}
	}
	if len(added) > 0 || len(errs) == 0 {
		errs = append(errs, report(added))
	}
	return errors.Join(errs...)
}

func (a *app) installer(command *cobra.Command, yes bool) (i install.Installer, err error) {
	if a.installed == nil {
		return i, a.loadErr
	}
	if i.Project, err = a.project(command); err != nil {
		return i, err
	}
	i.Keys, err = install.TrustedKeys()
	i.Ask = func(q install.Question) error { return askToInstall(command, q, yes) }
	i.Fits = func(p *mount.Plugin) error { return a.fits(command.Root(), p) }
	return i, err
}

// askToInstall writes to stderr, so that a person sees the question when stdout is a pipe.
func askToInstall(command *cobra.Command, q install.Question, yes bool) error {
	if err := printShared(command.ErrOrStderr(), "question", q); err != nil || yes {
		return err
	}
	switch person := terminal.Open(command.ErrOrStderr()); {
	case person == nil:
		return errors.New("not installed: run this in a terminal, or pass --yes to agree")
	case !person.Confirm(command.Context(), "Install "+q.Name+"?"):
		return errors.New("not installed")
	}
	return nil
}

// alongside returns the installed plugins, with p in place of any of its name.
func (a *app) alongside(p *mount.Plugin) []*mount.Plugin {
	return append(slices.DeleteFunc(slices.Clone(a.installed), func(other *mount.Plugin) bool { return other.Name == p.Name }), p)
}

// fits rehearses a start with the plugin, so that adding it cannot break the next one.
func (a *app) fits(root *cobra.Command, p *mount.Plugin) error {
	if other := mount.Named(a.installed, p.Name); other != nil && other.Package.Builtin() {
		return fmt.Errorf("%s: a built-in plugin is named %s", p.Package.Folder, p.Name)
	}
	trial, stage := &app{installed: a.alongside(p)}, &cobra.Command{}
	trial.flags.define(stage.PersistentFlags())
	for _, command := range root.Commands() {
		if owner := mount.Named(a.installed, command.Name()); owner == nil || len(owner.Commands) == 0 {
			standIn := &cobra.Command{Use: command.Name()}
			standIn.Flags().AddFlagSet(command.LocalFlags())
			stage.AddCommand(standIn)
		}
	}
	_, err := mount.New(a.config, trial.installed, os.Getenv)
	if _, ok := errors.AsType[config.ChoiceError](err); ok {
		err = nil // the configuration may name a plugin that is still to be added
	}
	return errors.Join(err, trial.addSettingFlags(stage), trial.addPluginCommands(stage))
}

func (a *app) pluginRemove() *cobra.Command {
	return &cobra.Command{
		Use:     "remove NAME",
		Short:   "Uninstall a plugin, and keep its records",
		Long:    "Take a plugin out of proviso.lock and withdraw your consent to it. Its records and the files that it wrote stay.",
		Example: "  proviso plugin remove tides",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			project, err := a.project(command)
			if err != nil {
				return err
			}
			_, locked := project.Lock[args[0]]
			if p := mount.Named(a.installed, args[0]); !locked && p != nil && p.Package.Builtin() {
				return fmt.Errorf("%s is built in; to leave it out, pick the others with --plugins", p.Name)
			}
			if err := project.Remove(command.Context(), args[0]); err != nil {
				return err
			}
			fmt.Fprintf(command.OutOrStdout(), "%s is removed. Its records are kept, and it gets them back if you add it again.\n", args[0])
			return nil
		},
	}
}
