package call

import (
	"context"
	"errors"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

var errOutdated = errors.New("the stored records are another version's")

// checkVersions is asked at every call, because another process may run another version of the plugin.
func (s *session) checkVersions(ctx context.Context) error {
	if s.tx == nil || !s.op.UsesStore || !s.op.plugin.UsesStore() {
		return nil
	}
	outdated, err := s.tx.Outdated(ctx)
	switch {
	case err == nil && outdated && s.op.outer != nil:
		return fault.New(fault.Conflict, "The records that %s reads are another version's. Call one of its tools first, or run `proviso doctor`.", s.op.plugin.Name)
	case err == nil && outdated:
		return errOutdated
	case s.op.outer == nil:
		s.tx.Close() // the call's own snapshot should not age while it waits for an instance
	}
	return err
}

// Upgrade brings the stored records of every mounted plugin to the types that
// it declares, as its first call would. With rehearse, it changes nothing.
func (h *Host) Upgrade(ctx context.Context, rehearse bool) error {
	var errs []error
	for _, p := range h.Plugins {
		errs = append(errs, h.upgrade(ctx, p.Name, rehearse))
	}
	return errors.Join(errs...)
}

// upgradeFor upgrades what a plugin owns and what it reads.
func (h *Host) upgradeFor(ctx context.Context, p *plugin) error {
	for _, collection := range p.Granted.Collections {
		owner, _, _ := strings.Cut(collection, ".")
		if err := h.upgrade(ctx, owner, false); err != nil {
			return err
		}
	}
	return h.upgrade(ctx, p.Name, false)
}

func (h *Host) upgrade(ctx context.Context, owner string, rehearse bool) error {
	records, release, err := h.storeFor(ctx)
	if err != nil || records == nil {
		return err
	}
	defer release()
	tx := records.Begin(owner, nil, &store.Writes{ReadOnly: true})
	outdated, err := tx.Outdated(ctx)
	if tx.Close(); err != nil || !outdated {
		return err
	}
	return records.Upgrade(ctx, store.Upgrade{
		Plugin: owner, Rehearse: rehearse, CheckClaims: h.Guard().Check,
		Convert: func(collection string, version int, records []*jsontree.Value) ([]*jsontree.Value, error) {
			if h.plugins[owner] == nil {
				return nil, fault.New(fault.Conflict, "The plugin is not mounted.")
			}
			result, err := h.run(ctx, &operation{
				Handler: manifest.Handler{Input: anObject, Output: anObject, ReadOnly: true},
				plugin:  h.plugins[owner], export: manifest.Migrate, name: collection,
				finish: func(_, result *jsontree.Value, _ *pairing.Guard) (*jsontree.Value, error) { return result, nil },
			}, jsontree.NewObject().Set("version", jsontree.NewInt(version)).Set("records", jsontree.NewList(records...)).JSON())
			return result.GetList("records"), err
		},
	})
}
