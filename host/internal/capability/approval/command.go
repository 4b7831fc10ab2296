package approval

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/shell"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// command returns what a person types to approve a request. It works from any folder and, for a remote caller, on any machine.
func command(c config.Config, caller identity.Caller, id string) string {
	if caller.Remote {
		return shell.Command("proviso", "approve", id, "--server", cmp.Or(c.URL, "URL"))
	}
	words := []string{"approve", id, "--root", c.Root}
	if c.Store != "" {
		address, _ := store.WithoutPassword(c.Store)
		words = append(words, "--store", address)
	} else if c.State != filepath.Join(c.Root, config.StateFolder) {
		words = append(words, "--state", c.State)
	}
	if caller.Tenant != "" {
		words = append(words, "--tenant", caller.Tenant)
	}
	return shell.Command(program(), words...)
}

// program is "proviso" if that is what the PATH finds, and otherwise this program's path.
func program() string {
	self, err := os.Executable()
	if err != nil {
		return "proviso"
	}
	found, _ := exec.LookPath("proviso")
	if resolved, _ := filepath.EvalSymlinks(found); resolved == self {
		return "proviso"
	}
	return self
}
