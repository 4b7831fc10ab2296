package call

import (
	"context"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// errand is something that a caller asks of the host's own records. No plugin
// runs, and the steps around it are the pipeline's: scope, audit, then commit.
type errand struct {
	kind, name string
	// query, if set, is what the audit log says was asked for.
	query  *jsontree.Value
	needs  identity.Scope
	writes bool
	// first, if set, runs once the caller is admitted and before its store is borrowed.
	first func() error
	// do may run more than once. It returns the references for the audit log.
	do func(tx *store.Tx) ([]audit.Reference, error)
}

// asking returns the query of an errand that has one argument.
func asking(name, value string) *jsontree.Value {
	return jsontree.NewObject().Set(name, jsontree.NewString(text.Clip(value, 1024)))
}

type oversizedKey struct{}

// Oversized marks a request whose body is too large to read. Its errand is refused, and recorded like any other.
func Oversized(ctx context.Context) context.Context {
	return context.WithValue(ctx, oversizedKey{}, true)
}

func (h *Host) runErrand(ctx context.Context, e errand) (err error) {
	caller := h.caller(ctx)
	entry := h.audit.Begin(caller, audit.Subject{Kind: e.kind, Name: e.name})
	if e.query != nil {
		entry.Query(e.query)
	}
	defer func() { err = h.refuse(entry.End(err), e.name) }()
	if err := e.admit(ctx, caller); err != nil {
		return err
	}
	records, release, err := h.storeFor(ctx)
	if err != nil {
		return err
	}
	defer release()
	if records == nil {
		return fault.New(fault.Denied, "Each %s is in the store, and --read-only is set.", e.kind)
	}
	return untilSettled(func() error {
		tx := records.Begin(manifest.Host, nil, &store.Writes{ReadOnly: !e.writes})
		defer tx.Close()
		returned, err := e.do(tx)
		if err != nil {
			return err
		}
		if err := entry.Answer(audit.OK, returned, e.writes); err != nil {
			return err
		}
		return tx.Commit(ctx, nil)
	})
}

func (e errand) admit(ctx context.Context, caller identity.Caller) error {
	if caller.Remote && caller.Principal == "" {
		return fault.New(fault.Denied, "This needs a token. Nothing was done.")
	}
	if err := require(caller, e.needs); err != nil {
		return err
	}
	if ctx.Value(oversizedKey{}) != nil {
		return uploadTooLarge()
	}
	if e.first == nil {
		return nil
	}
	return e.first()
}
