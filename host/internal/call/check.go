package call

import (
	"context"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// runCheck runs a contributed check from inside this call: read-only, with the
// grants of the plugin that contributed it, on the same snapshot of the store.
func (s *session) runCheck(ctx context.Context, plugin, check string, input *jsontree.Value) (*jsontree.Value, error) {
	if s.op.outer != nil && s.op.outer.op.outer != nil {
		return nil, fault.New(fault.Denied, "Checks cannot be nested more than two deep.")
	}
	// The findings go to a plugin, and are paired if it sends them on.
	return s.pipeline.Run(ctx, &Operation{
		Handler: readOnly(AnyObject, abi.RunCheckContract), Plugin: s.pipeline.Loaded[plugin], Export: abi.RunCheck, Name: check, outer: s,
	}, input.JSON())
}
