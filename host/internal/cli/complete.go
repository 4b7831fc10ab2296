package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/cli/mcpclients"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
)

// addCompletion completes the host's flags. It reads manifests only, so a tab opens no store and compiles nothing.
func (a *app) addCompletion(root *cobra.Command) {
	for _, name := range []string{"root", "state"} {
		_ = root.MarkPersistentFlagDirname(name) // these fail only for a flag that does not exist
	}
	_ = root.MarkPersistentFlagFilename("config", "cue")
	_ = root.RegisterFlagCompletionFunc("plugins", a.completePlugins)
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	for _, shell := range completion.Commands() {
		shell.Example = "  " + completionExamples[shell.Name()]
	}
}

var completionExamples = map[string]string{
	"bash":       "source <(proviso completion bash)",
	"zsh":        "source <(proviso completion zsh)",
	"fish":       "proviso completion fish | source",
	"powershell": "proviso completion powershell | Out-String | Invoke-Expression",
}

// choices are those words that continue what was typed.
type choices struct {
	typed string
	words []cobra.Completion
}

func (c *choices) offer(word, description string) {
	if strings.HasPrefix(word, c.typed) {
		sentence, _, _ := strings.Cut(description, ". ")
		c.words = append(c.words, cobra.CompletionWithDesc(text.Clip(word, 200), text.Clip(sentence, 70)))
	}
}

func completeClients(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	c := choices{typed: typed}
	for _, client := range mcpclients.All() {
		if len(args) == 0 {
			c.offer(client.Name, client.Title)
		}
	}
	return c.words, cobra.ShellCompDirectiveNoFileComp
}

// completePlugins completes the last name of a list.
func (a *app) completePlugins(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	c, earlier := choices{typed: typed}, typed[:strings.LastIndex(typed, ",")+1]
	if earlier == "" {
		c.offer("all", "every installed plugin")
		c.offer("none", "only those given with --plugin")
	}
	for _, p := range a.installed {
		if !strings.Contains(","+earlier, ","+p.Name+",") {
			c.offer(earlier+p.Name, p.Description)
		}
	}
	return c.words, cobra.ShellCompDirectiveNoFileComp
}

// completeCall completes a tool's name, and then its arguments.
func (a *app) completeCall(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	c := choices{typed: typed}
	surface, err := mount.New(a.config, a.installed, os.Getenv)
	switch {
	case err != nil:
	case len(args) == 0:
		for _, name := range names(surface.Tools) {
			c.offer(name, surface.Tools[name].Tools[name].Description)
		}
	case surface.Tools[args[0]] != nil:
		input := surface.Tools[args[0]].Tools[args[0]].Input
		if key, _, assigning := strings.Cut(typed, "="); assigning {
			c.offerValues(key, input.At(key))
			break
		}
		for _, field := range input.Fields {
			c.offer(field.Name+"=", field.Description)
		}
		return c.words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	return c.words, cobra.ShellCompDirectiveNoFileComp
}

func (c *choices) offerValues(key string, shape *contract.Shape) {
	if shape == nil {
		return
	}
	if shape.Type == contract.Boolean {
		c.offer(key+"=true", "")
		c.offer(key+"=false", "")
	}
	for _, value := range shape.Enum {
		c.offer(key+"="+value.Text, "")
	}
	c.offerValues(key, shape.Item)
}
