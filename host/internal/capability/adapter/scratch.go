package adapter

import (
	"context"
	"os"
	"path/filepath"

	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// View returns the scratch folder for a program's files, confined like a root, so that a link in it leads nowhere else.
func (c *Session) View() (confine.View, error) {
	if c.scratch == nil {
		dir, err := os.MkdirTemp("", "proviso-adapter")
		if err == nil {
			c.scratch, err = confine.Open(dir)
		}
		if err != nil {
			return confine.View{}, err
		}
	}
	return c.scratch.View(confine.Grant{Include: []string{"**"}}), nil
}

func (c *Session) folders(context.Context, capability.Nothing) (abi.AdapterFolders, error) {
	scratch, err := c.View()
	if err != nil {
		return abi.AdapterFolders{}, err
	}
	root, err := filepath.EvalSymlinks(c.Root)
	return abi.AdapterFolders{Root: root, Scratch: scratch.Dir()}, err
}

// Close removes the scratch folder.
func (c *Session) Close() error {
	if c.scratch == nil {
		return nil
	}
	dir := c.scratch.View(confine.Grant{}).Dir()
	c.scratch.Close()
	return os.RemoveAll(dir)
}
