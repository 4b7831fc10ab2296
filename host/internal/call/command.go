package call

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
)

// Report is what a command has to say, for a person and for a script.
type Report struct {
	Text   string
	Data   *jsontree.Value
	Failed bool
}

// RunCommand runs a plugin's command for the person at the terminal. The paths
// among the arguments are theirs to give, and are readable for this call.
func (h *Host) RunCommand(ctx context.Context, plugin, name string, arguments *jsontree.Value, stdin io.Reader) (Report, error) {
	var report Report
	op, err := h.command(plugin, name, arguments, stdin)
	if err != nil {
		return report, h.turnAway(ctx, manifest.RunCommand, name, err)
	}
	if op.plugin.borrowed != nil {
		defer op.plugin.borrowed.Close()
	}
	op.finish = func(_, result *jsontree.Value, guard *pairing.Guard) (*jsontree.Value, error) {
		report = Report{Text: result.GetString("text"), Data: guard.Attach(result.Get("data"))}
		if note := guard.Note(result.Get("text")); note != "" {
			report.Text += "\n" + note
		}
		report.Failed = result.Get("failed") != nil && result.Get("failed").Text == "true"
		return result, nil
	}
	_, err = h.run(ctx, op, arguments.JSON())
	return report, h.refuse(err, plugin)
}

func (h *Host) command(plugin, name string, arguments *jsontree.Value, stdin io.Reader) (*operation, error) {
	p, mounted := h.plugins[plugin]
	if !mounted {
		return nil, fault.New(fault.Invalid, "The plugin %s is not mounted; add it to --plugins.", plugin)
	}
	command := p.Commands[name]
	if !h.Serves(p.Plugin, command.Handler) {
		return nil, fault.New(fault.Denied, "The command %s %s writes or needs the store, and --read-only is set.", plugin, name)
	}
	op := &operation{Handler: command.Handler, plugin: p, export: manifest.RunCommand, name: name, roots: map[string]mount.Root{}, given: map[string][]byte{}}
	op.Output = commandReport(command.Output)
	for _, field := range command.Paths {
		if path := arguments.GetString(field); path != "" {
			if err := op.grantPath(field, path, stdin); err != nil {
				return nil, err
			}
			arguments.Set(field, jsontree.NewString(filepath.ToSlash(path)))
		}
	}
	if len(command.Root) == 0 {
		return op, nil
	}
	var err error
	op.plugin, err = h.relocate(p, name, arguments)
	return op, err
}

// grantPath makes a folder, a file or standard input readable under the name of a field.
func (op *operation) grantPath(field, path string, content io.Reader) error {
	if path != "-" {
		file, err := os.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			return fault.New(fault.Invalid, "There is no file or folder %q.", path)
		} else if err != nil {
			return fault.New(fault.Invalid, "%q cannot be opened: %v.", path, errors.Unwrap(err))
		}
		defer file.Close()
		if content = file; isFolder(path) {
			op.roots[field] = mount.Root{Dir: path, Read: []string{"**"}}
			return nil
		}
	}
	data, err := io.ReadAll(io.LimitReader(content, files.Largest+1))
	if op.given[field] = data; len(data) > files.Largest {
		return fault.Limit("file", "The file %q is larger than the limit of %d MiB.", path, files.Largest>>20)
	}
	return err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
