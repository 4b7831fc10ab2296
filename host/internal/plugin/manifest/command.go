package manifest

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/contract"
)

// Command is #Command.
type Command struct {
	Handler
	Positional []string `json:"positional,omitempty"`
	Paths      []string `json:"paths,omitempty"`
	Root       []string `json:"root,omitempty"`
	Creates    []string `json:"creates,omitempty"`
	Examples   []string `json:"examples,omitempty"`
}

// Relocates reports whether the command works in a folder that is opened for it alone.
func (c Command) Relocates() bool { return len(c.Root)+len(c.Creates) > 0 }

func (v *Vetter) command(at string, command Command) {
	v.handler(at, command.Handler)
	for i, name := range command.Positional {
		shape := command.Input.At(name)
		v.Require(shape != nil && (shape.Type != contract.List || i == len(command.Positional)-1),
			at+"/positional", "%q must be an input field, and only the last may be a list", name)
	}
	for _, name := range command.Paths {
		v.Require(is(command.Input.At(name), contract.String), at+"/paths", "%q is not a string in the input", name)
	}
	for _, name := range command.Root {
		v.Require(is(command.Input.At(name), contract.String), at+"/root", "%q is not a string in the input", name)
	}
	// The store's journal replays files into --root, so it cannot hold those of another.
	v.Require(!command.Relocates() || command.ReadOnly || !command.UsesStore, at+"/root", "a command that writes there must set usesStore: false")
	for _, name := range command.Creates {
		field, given := strings.CutPrefix(name, "$")
		_, isSetting := v.Settings[field]
		v.Require(fs.ValidPath(name) && (!given || isSetting || slices.Contains(command.Root, field)),
			at+"/creates", "%q must be a relative path, one of root's fields or a setting", name)
	}
}
