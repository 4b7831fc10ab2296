package call

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// relocate returns the plugin as it is for one command that a person pointed at a folder.
// Its caller closes the borrowed root.
func (h *Host) relocate(p *plugin, name string, arguments *jsontree.Value) (*plugin, error) {
	dir, err := h.folderGiven(p.Commands[name], arguments)
	if err != nil {
		return nil, err
	}
	var creatable []string
	for _, file := range p.Granted.Creates[name] {
		if field, given := strings.CutPrefix(file, "$"); given {
			file = filepath.Base(arguments.GetString(field))
		}
		creatable = append(creatable, confine.Literal(file))
	}
	mounted := *p.Plugin
	mounted.Granted.Stat = slices.Concat(mounted.Granted.Stat, creatable)
	moved := &plugin{Plugin: &mounted, module: p.module, digest: p.digest, fingerprint: p.fingerprint, reach: p.reach}
	if moved.borrowed, err = h.openRoot(dir); err != nil {
		return nil, fault.New(fault.Invalid, "The folder cannot be opened.").Because(err)
	}
	h.settle(moved, moved.borrowed, creatable)
	return moved, nil
}

// folderGiven returns the absolute folder that the first of a command's root fields names, or else the served root.
func (h *Host) folderGiven(command manifest.Command, arguments *jsontree.Value) (string, error) {
	for _, field := range command.Root {
		given, read := arguments.GetString(field), slices.Contains(command.Paths, field)
		if given == "" || read && given == "-" {
			continue
		}
		arguments.Set(field, jsontree.NewString(filepath.ToSlash(given)))
		if slices.Contains(command.Creates, "$"+field) || read && !isFolder(given) {
			given = filepath.Dir(given)
		}
		if !isFolder(given) {
			return "", fault.New(fault.Invalid, "There is no folder %q.", given)
		}
		return filepath.Abs(given)
	}
	return h.Config.Root, nil
}
