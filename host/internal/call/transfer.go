package call

import (
	"context"
	"errors"
	"io"
	"net/http"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// uploads is the one folder that a caller can put files in, so that none can stand in for the operator's.
const uploads = "uploads"

func (h *Host) shelf(tx *store.Tx) *files.Shelf {
	return &files.Shelf{Tx: tx, QuotaMiB: h.Config.Limits.FilesMiB}
}

// onShelf returns an errand on the caller's files. do returns those that the audit log is to name.
func (h *Host) onShelf(name string, query *jsontree.Value, needs identity.Scope, do func(*files.Shelf) ([]files.Stored, error)) errand {
	return errand{kind: "file", name: name, query: query, needs: needs, writes: needs == identity.Write,
		do: func(tx *store.Tx) (returned []audit.Reference, err error) {
			touched, err := do(h.shelf(tx))
			for _, file := range touched {
				returned = append(returned, audit.Refer(file.Path, ""))
			}
			return returned, err
		}}
}

// Files lists the caller's uploads, and what plugins have written for it.
func (h *Host) Files(ctx context.Context) (all []files.Stored, err error) {
	err = h.runErrand(ctx, h.onShelf("list_files", nil, identity.Read, func(shelf *files.Shelf) (_ []files.Stored, err error) {
		all, err = shelf.List(ctx)
		return all, err
	}))
	return all, err
}

// File returns one of the caller's files. It never reads the root.
func (h *Host) File(ctx context.Context, name string) (data []byte, err error) {
	err = h.runErrand(ctx, h.onShelf("get_file", asking("path", name), identity.Read, func(shelf *files.Shelf) ([]files.Stored, error) {
		file, err := find(ctx, shelf, name)
		if err == nil {
			data, err = shelf.Read(ctx, file)
		}
		return []files.Stored{file}, err
	}))
	return data, err
}

// PutFile keeps an upload for the caller's tenant. It reads nothing from a caller that may not write.
func (h *Host) PutFile(ctx context.Context, name string, body io.Reader) (file files.Stored, err error) {
	var data []byte
	put := h.onShelf("put_file", asking("path", name), identity.Write, func(shelf *files.Shelf) (_ []files.Stored, err error) {
		if err = shelf.Put(ctx, map[string][]byte{name: data}); err == nil {
			file, err = find(ctx, shelf, name)
		}
		return []files.Stored{file}, err
	})
	put.first = func() (err error) {
		data, err = h.receive(name, body)
		return err
	}
	err = h.runErrand(ctx, put)
	return file, err
}

func (h *Host) receive(name string, body io.Reader) ([]byte, error) {
	allowed := h.root.View(confine.Grant{Include: []string{uploads + "/*/**"}})
	if !allowed.Allows(name) || !plainPath(name) {
		return nil, fault.New(fault.Invalid, "An upload needs a plain path under %s/ that is not excluded, with no name that starts with a dot; got %.200q.", uploads, name)
	}
	data, err := io.ReadAll(io.LimitReader(body, files.Largest+1))
	if _, over := errors.AsType[*http.MaxBytesError](err); over || len(data) > files.Largest {
		return nil, uploadTooLarge()
	} else if err != nil {
		return nil, fault.New(fault.Invalid, "The upload did not arrive whole, and was not kept.")
	}
	return data, nil
}

func uploadTooLarge() error {
	return fault.Limit("file", "An upload may be at most %d MiB.", files.Largest>>20)
}

func plainPath(name string) bool {
	return name == path.Clean(name) && utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl)
}

// DeleteFile removes one of the caller's files, and its bytes from the store. For a file that is
// not there it still clears old bytes, so that repeating a deletion finishes it.
func (h *Host) DeleteFile(ctx context.Context, name string) error {
	var missing error
	err := h.runErrand(ctx, h.onShelf("delete_file", asking("path", name), identity.Write, func(shelf *files.Shelf) ([]files.Stored, error) {
		file, err := find(ctx, shelf, name)
		if missing = err; fault.Is(err, fault.NotFound) {
			return nil, shelf.Erase(files.Stored{})
		} else if err != nil {
			return nil, err
		}
		return []files.Stored{file}, shelf.Erase(file)
	}))
	if err != nil {
		return err
	}
	return h.refuse(missing, "")
}

func find(ctx context.Context, shelf *files.Shelf, name string) (files.Stored, error) {
	if plainPath(name) {
		if file, err := shelf.Find(ctx, name); err != nil {
			return files.Stored{}, err
		} else if file != nil {
			return *file, nil
		}
	}
	return files.Stored{}, fault.Missing("file", text.Clip(name, 200), "There is no file %.200q.", name)
}
