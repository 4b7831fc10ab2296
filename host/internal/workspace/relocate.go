package workspace

import (
	"path/filepath"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// relocate points a command's plugin at the folder that a person gave, until release is called.
// There it may write only the files that the command declares.
func (w *Workspace) relocate(op *call.Operation, arguments *jsontree.Value) (release func(), err error) {
	dir, err := w.folderGiven(op.Plugin.Commands[op.Name], arguments)
	if err != nil {
		return nil, err
	}
	root, err := w.openRoot(dir)
	if err != nil {
		return nil, fault.New(fault.Invalid, "The folder cannot be opened.").Because(err)
	}
	moved := new(*op.Plugin)
	moved.Plugin, moved.Borrowed = new(*moved.Plugin), true
	moved.Granted = slices.Clone(moved.Granted)
	for i, grant := range moved.Granted {
		if granted, ok := grant.(files.Grant); ok {
			moved.Granted[i] = granted.ForCommand(op.Name, arguments)
		}
	}
	w.openProviders(moved, root)
	op.Plugin = moved
	return func() {
		closeProviders(moved)
		root.Close()
	}, nil
}

// folderGiven returns the absolute folder that the first of a command's root fields names, or else the served root.
func (w *Workspace) folderGiven(command manifest.Command, arguments *jsontree.Value) (string, error) {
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
	return w.Config.Root, nil
}
