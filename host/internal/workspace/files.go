package workspace

import (
	"context"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// fileOperation returns an operation on the caller's files. do returns those that the audit log is to name.
func (w *Workspace) fileOperation(name string, query *jsontree.Value, needs identity.Scope, do func(*files.TenantFiles) ([]files.Stored, error)) hostOperation {
	return hostOperation{kind: "file", name: name, query: query, needs: needs, writes: needs == identity.Write,
		do: func(tx *store.Tx) (ids []string, err error) {
			touched, err := do(&files.TenantFiles{Tx: tx, QuotaMiB: w.Config.Limits.FilesMiB})
			for _, file := range touched {
				ids = append(ids, file.Path)
			}
			return ids, err
		}}
}

// Files lists the caller's uploads, and what plugins have written for it.
func (w *Workspace) Files(ctx context.Context) (all []files.Stored, err error) {
	err = w.run(ctx, w.fileOperation("list_files", nil, identity.Read, func(stored *files.TenantFiles) (_ []files.Stored, err error) {
		all, err = stored.List(ctx)
		return all, err
	}))
	return all, err
}

func plainPath(name string) bool {
	return name == path.Clean(name) && utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl)
}

// DeleteFile removes one of the caller's files, and its bytes from the store. For a file that is
// not there it still clears old bytes, so that repeating a deletion finishes it.
func (w *Workspace) DeleteFile(ctx context.Context, name string) error {
	var missing error
	deletion := w.fileOperation("delete_file", call.Query("path", name), identity.Write, func(stored *files.TenantFiles) ([]files.Stored, error) {
		file, err := find(ctx, stored, name)
		if missing = err; fault.Is(err, fault.NotFound) {
			return nil, stored.Erase(files.Stored{})
		} else if err != nil {
			return nil, err
		}
		return []files.Stored{file}, stored.Erase(file)
	})
	deletion.refusal = func() error { return missing }
	if err := w.run(ctx, deletion); err != nil {
		return err
	}
	return w.Refuse(missing, "")
}

func find(ctx context.Context, stored *files.TenantFiles, name string) (files.Stored, error) {
	if plainPath(name) {
		if file, err := stored.Find(ctx, name); err != nil {
			return files.Stored{}, err
		} else if file != nil {
			return *file, nil
		}
	}
	return files.Stored{}, fault.Missing("file", text.Clip(name, 200), "There is no file %.200q.", name)
}
