package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/sdk"
)

const keyRule = "2 to 10 capitals and digits, and start with a capital"

// enterpriseErrors are the warnings that the enterprise profile makes errors of.
var enterpriseErrors = []string{"relationship-target-superseded", selfReference, "relationship-edge-unsupported"}

func initialise(call *sdk.Call, in InitCommandInput) (report sdk.Report[InitCommandOutput], err error) {
	if !record.ValidKey(in.Key) {
		return report, sdk.Invalid("key", "--key must be %s.", keyRule)
	}
	out := InitCommandOutput{SchemaVersion: schemaVersion, RepositoryKey: in.Key, ConfigPath: path.Join(in.Dir, configFile)}
	if in.Profile != "" {
		out.Profile = &in.Profile
	}
	done, err := exists(call, configFile)
	if err != nil {
		return report, err
	}
	if done {
		c := loadConfig(call)
		if c.fault != nil || c.Key != in.Key {
			return report, cmp.Or[error](c.fault, sdk.Errorf(sdk.CodeConflict, "%s has the key %q already. Ids start with it, so it was not changed.", out.ConfigPath, c.Key))
		}
		out.NotApplied = in.lackingIn(c, out.ConfigPath)
	} else if err := call.Files.Write(configFile, in.config()); err != nil {
		return report, err
	}
	out.Created = !done
	if err := in.writeClients(call, &out); err != nil {
		return report, err
	}
	return sdk.Report[InitCommandOutput]{Text: out.text(), Data: out}, nil
}

func (out InitCommandOutput) text() string {
	var lines []string
	switch {
	case out.Created:
		wrote := strings.Join(append([]string{out.ConfigPath}, out.FilesWritten...), ", ")
		lines = []string{"Wrote " + wrote + ". Add a record with `proviso decisions new decision PATH`."}
	case out.FilesWritten != nil:
		lines = []string{out.ConfigPath + " is in place already. Wrote " + strings.Join(out.FilesWritten, ", ") + "."}
	default:
		lines = []string{out.ConfigPath + " is in place already."}
	}
	return strings.Join(append(lines, out.NotApplied...), "\n")
}

// lackingIn says what was asked for that an existing configuration does not have.
func (in InitCommandInput) lackingIn(c *config, file string) (lacking []string) {
	if in.Ticketing != "" && !strings.EqualFold(in.Ticketing, cmp.Or(c.Ticketing.Provider, "none")) {
		lacking = append(lacking, fmt.Sprintf("--ticketing was not applied. In %s, set ticketing.provider to %s.", file, in.Ticketing))
	}
	unset := slices.DeleteFunc(slices.Clone(enterpriseErrors), func(code string) bool { return c.Validation.Rules[code] == record.Error })
	if in.Profile == "enterprise" && len(unset) > 0 {
		lacking = append(lacking, fmt.Sprintf("The enterprise rules were not applied. In %s, set these validation.rules to error: %s.", file, strings.Join(unset, ", ")))
	}
	return lacking
}

func (in InitCommandInput) config() []byte {
	key := in.Key
	if key == "NULL" || key == "TRUE" || key == "FALSE" {
		key = `"` + key + `"`
	}
	text := "repository_key: " + key + "\n"
	if in.Ticketing != "" {
		text += "ticketing:\n  provider: " + in.Ticketing + "\n"
	}
	if in.Profile == "enterprise" {
		text += "validation:\n  rules:\n"
		for _, code := range enterpriseErrors {
			text += "    " + code + ": error\n"
		}
	}
	return []byte(text)
}

// writeClients mounts the server for MCP clients that have no configuration in the folder yet.
func (in InitCommandInput) writeClients(call *sdk.Call, out *InitCommandOutput) error {
	type server struct {
		Command string   `json:"command,omitempty"`
		Args    []string `json:"args,omitempty"`
		Type    string   `json:"type,omitempty"`
		URL     string   `json:"url,omitempty"`
	}
	servers := map[string]server{}
	if in.Profile != "" {
		servers["decisions"] = server{Command: "proviso", Args: []string{"serve", "--root", ".", "--plugins", "decisions"}}
	}
	if in.OrgEndpoint != "" {
		servers["decisions-org"] = server{Type: "http", URL: in.OrgEndpoint}
	}
	data, err := json.MarshalIndent(map[string]map[string]server{"mcpServers": servers}, "", "  ")
	if err != nil || len(servers) == 0 {
		return err
	}
	for _, name := range []string{".mcp.json", ".cursor/mcp.json"} {
		taken, err := exists(call, name)
		switch file := path.Join(in.Dir, name); {
		case taken:
			out.NotApplied = append(out.NotApplied, file+" exists, so no server was added to it. Check that it names the ones you want.")
		case err == nil:
			out.FilesWritten, err = append(out.FilesWritten, file), call.Files.Write(name, append(data, '\n'))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
