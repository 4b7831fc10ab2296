package call

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// Describe asks a bare module what it offers now, and returns a host that serves that.
// It shares everything else with this one, so only one of the two is to be closed.
func (h *Host) Describe(ctx context.Context, name string) (*Host, error) {
	p := h.plugins[name]
	exports, err := p.module.Exports(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s: the module cannot run: %w", p.At(), cmp.Or(errors.Unwrap(err), err))
	}
	describers := manifest.Describers(exports)
	if len(describers) == 0 {
		return nil, fmt.Errorf("%s: the module does not describe itself as a hyper-mcp plugin does; if it has a plugin.cue, mount its folder", p.At())
	}
	var description manifest.Description
	for _, export := range describers {
		if _, err := h.run(Unasked(ctx), &operation{
			Handler: reading(anObject, anObject), plugin: p, export: export,
			// Listings are paired as they are sent.
			finish: func(_, result *jsontree.Value, _ *pairing.Guard) (*jsontree.Value, error) {
				return result, decodeInto(result, &description)
			},
		}, nil); err != nil {
			return nil, fmt.Errorf("%s: %s failed: %w", p.At(), export, h.refusalFor(err, name))
		}
	}
	described, notes := p.Described(description, exports, p.Values.GetString(manifest.PrefixSetting))
	next := new(*h)
	if next.Surface, err = h.With(described); err != nil {
		return nil, fmt.Errorf("%w\nTo settle a tool's or a prompt's name, pass --set %s.%s=%[2]s_", err, name, manifest.PrefixSetting)
	}
	next.Notes, next.plugins = slices.Compact(slices.Concat(h.Notes, notes)), maps.Clone(h.plugins)
	next.plugins[name] = new(*p)
	next.plugins[name].Plugin = next.Plugin(name)
	return next, nil
}
