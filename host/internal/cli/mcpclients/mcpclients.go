// Package mcpclients knows where each MCP client keeps its servers, adds one there, and tries its command.
package mcpclients

import (
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

//go:embed clients.yaml
var table []byte

// Client is a row of clients.yaml. Of several keys or files, the first that exists is used, or else the last.
type Client struct {
	Name, Title string
	Format      string
	// Keys are dotted paths to the table of servers.
	Keys []string
	// Type is what it calls a server on stdio, if it needs to be told.
	Type string
	// CommandList puts the program and its arguments in one list.
	CommandList bool `yaml:"commandList"`
	// Project lists files under the root.
	Project []string
	User    UserFiles
	// Starter begins a new file, where a server alone would not be a valid one.
	Starter string
	// Instructions says where standing instructions go, and Next how to see the server in the client.
	Instructions, Next string
	// Trust says, by scope, what a person must trust before the client starts a server.
	Trust map[string]string
}

// UserFiles are under the folder that Variable names, or else under Folder in the home folder.
type UserFiles struct {
	Variable, Folder string
	// AppData starts from the system's folder for applications' settings, and not from home.
	AppData bool `yaml:"appData"`
	// Package matches the folder of its MSIX package on Windows.
	Package string
	Files   []string
}

// The scopes of a client's configuration.
const (
	Project = "project"
	User    = "user"
)

// All returns every client.
var All = sync.OnceValue(func() (all []Client) {
	if err := yaml.Unmarshal(table, &all); err != nil {
		panic(err)
	}
	return all
})

// Names returns the name of every client.
func Names() (names []string) {
	for _, c := range All() {
		names = append(names, c.Name)
	}
	return names
}

var separators = strings.NewReplacer(" ", "", "-", "", "_", "")

// Find returns the client with a name or a title, however it is spaced or capitalised.
func Find(name string) (Client, error) {
	same := func(s string) bool { return strings.EqualFold(separators.Replace(s), separators.Replace(name)) }
	for _, c := range All() {
		if same(c.Name) || same(c.Title) {
			return c, nil
		}
	}
	return Client{}, fmt.Errorf("no client is named %q; there are %s.%s", name, strings.Join(Names(), ", "), fault.Suggest(name, Names()))
}

// Scopes returns those that the client has. The first is the default.
func (c Client) Scopes() (scopes []string) {
	if len(c.Project) > 0 {
		scopes = append(scopes, Project)
	}
	if len(c.User.Files) > 0 {
		scopes = append(scopes, User)
	}
	return scopes
}

// File returns the path of the client's file in one of its Scopes.
func (c Client) File(scope, root string) (string, error) {
	if scope == Project {
		return firstFile(under(root, c.Project)), nil
	}
	folder, err := c.User.folder()
	if err != nil {
		return "", fmt.Errorf("finding the folder of %s: %w", c.Title, err)
	}
	return filepath.Abs(c.User.file(runtime.GOOS, folder, os.Getenv("LOCALAPPDATA")))
}

// file picks one of the files. A packaged app opens its private copy of a file in AppData if there is one,
// and otherwise the ordinary file, which a new private copy would hide.
func (u UserFiles) file(goos, folder, localAppData string) string {
	var private []string
	if goos == "windows" && u.Package != "" && localAppData != "" {
		packages, _ := fs.Glob(os.DirFS(localAppData), "Packages/"+u.Package)
		for _, name := range packages {
			private = append(private, under(filepath.Join(localAppData, name, "LocalCache", "Roaming"), u.Files)...)
		}
	}
	return firstFile(slices.Concat(private, under(folder, u.Files), private))
}

func (u UserFiles) folder() (string, error) {
	if named := os.Getenv(u.Variable); named != "" {
		return named, nil
	}
	if u.AppData {
		return os.UserConfigDir()
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, u.Folder), err
}

func under(folder string, names []string) (paths []string) {
	for _, name := range names {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths
}

// firstFile returns the first path that exists, or else the last.
func firstFile(paths []string) (path string) {
	for _, path = range paths {
		if _, err := os.Lstat(path); err == nil {
			break
		}
	}
	return path
}
