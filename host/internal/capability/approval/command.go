package approval

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// command returns what a person types to approve a request. It works from any folder and, for a remote caller, on any machine.
func command(c config.Config, caller identity.Caller, id string) string {
	if caller.Remote {
		return "proviso approve " + id + " --server " + shellWord(cmp.Or(c.URL, "URL"))
	}
	words := []string{program(), "approve", id, "--root", c.Root}
	if c.Store != "" {
		address, _ := store.WithoutPassword(c.Store)
		words = append(words, "--store", address)
	} else if c.State != filepath.Join(c.Root, config.StateFolder) {
		words = append(words, "--state", c.State)
	}
	if caller.Tenant != "" {
		words = append(words, "--tenant", caller.Tenant)
	}
	for i, word := range words {
		words[i] = shellWord(word)
	}
	return strings.Join(words, " ")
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

var plainWord = regexp.MustCompile(`^[\w@+=:,./-]+$`)

func shellWord(word string) string {
	switch {
	case plainWord.MatchString(filepath.ToSlash(word)):
		return word
	case runtime.GOOS == "windows":
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
