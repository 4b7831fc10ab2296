package mcpclients

import (
	"fmt"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/cli/mcpclients/configedit"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// Server is a command that serves MCP on stdio, under the name that a client will show.
type Server struct {
	Name    string   `json:"name"`
	Command string   `json:"command"`
	Args    []string `json:"args"`
}

// Change is what Write did.
type Change struct {
	Outcome string `json:"outcome"` // added, updated or unchanged
	// Was holds the command that an update replaced, as JSON values.
	Was string `json:"was,omitempty"`
}

// Configuration returns the text of a file that holds only the server.
func (c Client) Configuration(s Server) (string, error) {
	document, err := configedit.Parse(c.Format, nil)
	if err != nil {
		return "", err
	}
	_, err = c.add(document, s)
	return document.String(), err
}

// Write merges the server into a file, or leaves the file untouched. If within
// is not empty, it names a folder that links may not lead out of.
func (c Client) Write(s Server, path, within string) (Change, error) {
	file, err := configedit.Read(path)
	if err != nil {
		return Change{}, err
	}
	if _, inside := confine.Within(within, file.Path); within != "" && !inside {
		return Change{}, fmt.Errorf("it leads out of the root, to %s; if you mean that file, pass it with --file", file.Path)
	}
	data := file.Data
	if data == nil {
		data = []byte(c.Starter)
	}
	document, err := configedit.Parse(c.Format, data)
	if err != nil {
		return Change{}, err
	}
	change, err := c.add(document, s)
	if err != nil {
		return Change{}, err
	}
	if document.String() == string(file.Data) {
		return Change{Outcome: "unchanged"}, nil
	}
	return change, file.Write(document.String())
}

// add sets only the fields that make up the command, so that a person's own, such as env, stay.
func (c Client) add(document *configedit.Document, s Server) (Change, error) {
	entry := append(c.key(document), s.Name)
	field := func(name string) string { return document.Get(append(entry, name)...) }
	change := Change{Outcome: "added"}
	if old := document.Get(entry...); field("command") != "" {
		change = Change{"updated", strings.TrimSpace(field("command") + " " + field("args"))}
	} else if old != "" && old != "{}" {
		return Change{}, fmt.Errorf("%s is there already and is not a command; choose another name with --server-name", strings.Join(entry, "."))
	}
	var fields []configedit.Field
	if c.Type != "" {
		fields = append(fields, configedit.String("type", c.Type))
	}
	if c.CommandList {
		fields = append(fields, configedit.List("command", append([]string{s.Command}, s.Args...)))
	} else {
		fields = append(fields, configedit.String("command", s.Command), configedit.List("args", s.Args))
	}
	return change, document.Set(entry, fields...)
}

func (c Client) key(document *configedit.Document) (path []string) {
	for _, key := range c.Keys {
		if path = strings.Split(key, "."); document.Get(path...) != "" {
			break
		}
	}
	return path
}
