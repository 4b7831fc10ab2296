package config

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/contract/cueload"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// FileName is the configuration file that a root may hold.
const FileName = "proviso.cue"

const maxFileBytes = 1 << 20

// Origin is who gave a setting its value. A later one overrides an earlier.
type Origin uint8

// The origins.
const (
	FromRoot Origin = iota // possibly a stranger
	FromConfig
	FromEnvironment
	FromFlag
)

// Setting is a value for one of a plugin's settings.
type Setting struct {
	Plugin, Name string
	Value        *jsontree.Value
	Origin       Origin
	At           string // a position, a flag or a variable, for errors
}

// file is #Config.
type file struct {
	Plugins    []string                              `json:"plugins"`
	Ledger     string                                `json:"ledger"`
	Exclude    []string                              `json:"exclude"`
	SkipTools  []string                              `json:"skipTools"`
	Budget     int                                   `json:"budget"`
	ServerName string                                `json:"serverName"`
	ReadOnly   bool                                  `json:"readOnly"`
	Settings   map[string]map[string]*jsontree.Value `json:"settings"`

	PluginPaths []string `json:"pluginPaths"`
	State       string   `json:"state"`
	Grants      []string `json:"grants"`
	Limits      Limits   `json:"limits"`
	Audit       struct {
		File  string `json:"file"`
		Level string `json:"level"`
	} `json:"audit"`
}

var operatorOnly = []string{"pluginPaths", "state", "grants", "limits", "audit"}

// Load returns the configuration for an absolute root: the defaults, then the
// file at path or, if that is empty, the root's own. The notes say what the
// root's file asked for and may not have.
func Load(ctx context.Context, root, path string) (c Config, notes []string, err error) {
	c = Config{Root: root, Limits: DefaultLimits}
	origin := FromConfig
	var data []byte
	if path == "" {
		origin, path = FromRoot, filepath.Join(root, FileName)
		if data, err = readInRoot(root); fault.Is(err, fault.NotFound) {
			return c, nil, nil
		}
	} else {
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return c, nil, fmt.Errorf("reading the configuration: %w", err)
	}
	source, err := text.Decode(data)
	if err != nil {
		return c, nil, fmt.Errorf("%s: %w", path, err)
	}
	document, err := cueload.Isolated(ctx, cueload.Source{Schema: "#Config", Main: path, Files: map[string]string{path: source}})
	if err != nil {
		return c, nil, err
	}
	f := file{Limits: DefaultLimits}
	if err := json.Unmarshal(document.Data, &f); err != nil {
		return c, nil, fmt.Errorf("%s: %w", path, err)
	}
	c.take(f, origin, document.Positions)
	if origin == FromConfig {
		return c, nil, c.takeFromOperator(f, filepath.Dir(path), document.Positions)
	}
	ignored := operatorOnly
	if c.Ledger != "" && (confine.NamesDotFile(filepath.ToSlash(c.Ledger)) || filepath.Ext(c.Ledger) != ".json") {
		c.Ledger, ignored = "", append(slices.Clip(ignored), "ledger") // plugins can read the ledger's text
	}
	for _, field := range ignored {
		if at, ok := document.Positions[field]; ok {
			notes = append(notes, fmt.Sprintf("%s: %s is ignored in the served root's own file; if you trust it, pass it with --config", at, field))
		}
	}
	return c, notes, nil
}

func readInRoot(dir string) ([]byte, error) {
	root, err := confine.Open(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	data, _, err := root.View(confine.Grant{Include: []string{"**/*.cue"}}).Read(FileName, maxFileBytes)
	return data, err
}

func (c *Config) take(f file, origin Origin, positions cueload.Positions) {
	c.Plugins, c.Ledger, c.Exclude, c.SkipTools = f.Plugins, f.Ledger, f.Exclude, f.SkipTools
	c.Budget, c.ServerName, c.ReadOnly = f.Budget, f.ServerName, f.ReadOnly
	for _, plugin := range slices.Sorted(maps.Keys(f.Settings)) {
		for _, name := range slices.Sorted(maps.Keys(f.Settings[plugin])) {
			if value := f.Settings[plugin][name]; value != nil {
				c.Settings = append(c.Settings, Setting{plugin, name, value, origin, positions.At("settings", plugin, name)})
			}
		}
	}
}

func (c *Config) takeFromOperator(f file, dir string, positions cueload.Positions) error {
	from := func(path string) string {
		if path == "" || filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(dir, path)
	}
	c.State, c.Limits = from(f.State), f.Limits
	c.Audit, c.Auditing.Minimal = from(f.Audit.File), f.Audit.Level == "minimal"
	for _, path := range f.PluginPaths {
		c.PluginPaths = append(c.PluginPaths, from(path))
	}
	for _, written := range f.Grants {
		grant, err := ParseGrant(written)
		if err != nil {
			return fmt.Errorf("%s: %w", positions.At("grants"), err)
		}
		c.Grants = append(c.Grants, grant)
	}
	return nil
}
