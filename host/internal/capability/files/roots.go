package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// views returns what the plugin may do under the served root, which is "", or a named extra root.
func (c *Session) views(rootName string) (Views, error) {
	if rootName == "" {
		return c.Views, nil
	}
	for _, other := range c.call.Providers { // no manifest can declare the names of their roots
		if other.Root != rootName {
			continue
		}
		if viewer, ok := c.call.Session(other.Name).(capability.Viewer); ok {
			view, err := viewer.View()
			decoder, _ := viewer.(capability.Decoder)
			return Views{Read: view, Stat: view, decoder: decoder}, err
		}
	}
	root, granted := c.provider.Roots[rootName]
	if command := c.call.Command; command != nil && command.Folders[rootName] != "" {
		root, granted = Root{Dir: command.Folders[rootName], Read: []string{"**"}}, true
	}
	if !granted {
		return Views{}, fault.New(fault.Denied, "The root %.64q is not granted to this plugin.", rootName)
	}
	if c.opened[rootName] == nil {
		dir := root.find(c.Read.Dir())
		opened, err := c.provider.env.OpenRoot(dir)
		if dir == "" || errors.Is(err, fs.ErrNotExist) {
			return Views{}, fault.Missing("root", rootName, "The root %q is not set, or does not exist.", rootName)
		} else if err != nil {
			return Views{}, err
		}
		if c.opened == nil {
			c.opened = map[string]*confine.Root{}
		}
		c.opened[rootName] = opened
	}
	return viewsOf(c.opened[rootName], root.Read, root.Stat), nil
}

// given returns a file that a person gave to a command. Each is the path "." of an extra root.
func (c *Session) given(rootName string) (data []byte, ok bool) {
	if c.call.Command != nil {
		data, ok = c.call.Command.Files[rootName]
	}
	return data, ok
}

// Close releases the extra roots.
func (c *Session) Close() error {
	var errs []error
	for _, root := range c.opened {
		errs = append(errs, root.Close())
	}
	return errors.Join(errs...)
}

// find returns the folder: Dir, or the first at or above start that holds Nearest, or else start.
func (r Root) find(start string) string {
	if r.Nearest == "" {
		return r.Dir
	}
	for dir := range confine.Upwards(start) {
		if _, err := os.Lstat(filepath.Join(dir, r.Nearest)); err == nil {
			return dir
		}
	}
	return start
}
