package dist

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

const (
	bundleManifest = "manifest.json"
	pluginManifest = ".claude-plugin/plugin.json"
)

// A launcher does what a client does with the artifact unpacked in dir, and returns the command that it would serve root with.
type launcher func(dir, root string) (commandLine, error)

type commandLine struct {
	Command string   `json:"command"`
	Args    []string `json:"args"`
}

func launchByHand(dir, root string) (commandLine, error) {
	return commandLine{filepath.Join(dir, Native.Program()), []string{"serve", "--root", root}}, nil
}

func launchBundle(dir, root string) (commandLine, error) {
	var manifest struct {
		Server struct {
			EntryPoint string      `json:"entry_point"`
			Config     commandLine `json:"mcp_config"`
		} `json:"server"`
	}
	if err := readJSON(filepath.Join(dir, bundleManifest), &manifest); err != nil {
		return commandLine{}, err
	}
	// Claude Desktop has been known to unpack every file with this mode, which is why the manifest's
	// command is a shell that restores it: https://github.com/modelcontextprotocol/mcpb/issues/294
	err := os.Chmod(filepath.Join(dir, manifest.Server.EntryPoint), 0o600)
	return manifest.Server.Config.replace("${__dirname}", dir, "${user_config.root}", root), err
}

func launchPlugin(dir, root string) (commandLine, error) {
	var manifest struct {
		Servers struct {
			Proviso commandLine `json:"proviso"`
		} `json:"mcpServers"`
	}
	err := readJSON(filepath.Join(dir, pluginManifest), &manifest)
	return manifest.Servers.Proviso.replace("${CLAUDE_PLUGIN_ROOT}", dir, "${CLAUDE_PROJECT_DIR}", root), err
}

// replace takes pairs of a variable and its value.
func (c commandLine) replace(pairs ...string) commandLine {
	replacer := strings.NewReplacer(pairs...)
	replaced := commandLine{Command: replacer.Replace(c.Command)}
	for _, arg := range c.Args {
		replaced.Args = append(replaced.Args, replacer.Replace(arg))
	}
	return replaced
}

func readJSON(path string, into any) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(content, into)
}
