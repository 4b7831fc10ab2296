package call

import (
	"context"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// runCheck runs a contributed check from inside this call: read-only, with the
// grants of the plugin that contributed it, on the same snapshot of the store.
func (s *session) runCheck(ctx context.Context, plugin, check string, input *jsontree.Value) (*jsontree.Value, error) {
	if s.op.outer != nil && s.op.outer.op.outer != nil {
		return nil, fault.New(fault.Denied, "Checks cannot be nested more than two deep.")
	}
	// Findings can hold whatever the check read, so its caller must be allowed to read that too.
	caller := s.op.plugin
	for _, collection := range s.host.plugins[plugin].Granted.Collections {
		if !caller.Package.Builtin() && !strings.HasPrefix(collection, caller.Name+".") && !slices.Contains(caller.Granted.Collections, collection) {
			return nil, fault.New(fault.Denied, "The check reads %s, which is not granted to the plugin that asked to run it.", collection)
		}
	}
	return s.host.run(ctx, &operation{
		Handler: reading(anObject, checkFindings), plugin: s.host.plugins[plugin], export: manifest.RunCheck, name: check, outer: s,
		// The findings go to a plugin, and are paired if it sends them on.
		finish: func(_, result *jsontree.Value, _ *pairing.Guard) (*jsontree.Value, error) { return result, nil },
	}, input.JSON())
}
