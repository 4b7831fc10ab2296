package workspace

import (
	"context"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// hostOperation is something that a caller asks of the host's own records.
type hostOperation struct {
	kind, name string
	query      *jsontree.Value // for the audit log
	needs      identity.Scope
	writes     bool
	// receive, if set, reads the request's body.
	receive func() error
	// do may run more than once. It returns the ids that the audit log is to name.
	do func(*store.Tx) (ids []string, err error)
	// refusal, if set, returns what the caller is to be refused with once the writes are committed.
	refusal func() error
}

type oversizedKey struct{}

// Oversized marks a request whose body is too large to read. Its operation is refused, and recorded like any other.
func Oversized(ctx context.Context) context.Context {
	return context.WithValue(ctx, oversizedKey{}, true)
}

// run returns a hostOperation's refusal as a caller is to see it.
func (w *Workspace) run(ctx context.Context, h hostOperation) error {
	return w.Refuse(w.runInPipeline(ctx, h), h.name)
}

// runInPipeline sends a hostOperation through the pipeline, with do in place of a module.
func (w *Workspace) runInPipeline(ctx context.Context, h hostOperation) error {
	if ctx.Value(oversizedKey{}) != nil {
		h.receive = uploadTooLarge
	}
	var ids []string
	_, err := w.Run(ctx, &call.Operation{
		Handler: manifest.Handler{Input: call.AnyObject, Output: call.AnyObject, ReadOnly: !h.writes},
		Plugin:  call.HostPlugin, Kind: h.kind, Name: h.name, Needs: h.needs, Query: h.query, Receive: h.receive,
		Refusal: h.refusal,
		Answer: func(_ context.Context, c *capability.Call, _ *jsontree.Value) (_ *jsontree.Value, err error) {
			if c.Tx == nil {
				return nil, fault.New(fault.Denied, "Each %s is in the store, and --read-only is set.", h.kind)
			}
			ids, err = h.do(c.Tx)
			return jsontree.NewObject(), err
		},
		Returned: func() (_ string, returned []audit.Reference) {
			for _, id := range ids {
				returned = append(returned, audit.Refer(id, ""))
			}
			return audit.OK, returned
		},
	}, nil)
	return err
}
