// Package call is the one way into a plugin. Tools, resources, prompts, completions,
// commands, checks and migrations all pass through the pipeline in this file.
package call

import (
	"cmp"
	"context"
	"errors"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// run takes an operation from its arguments to a committed reply.
func (h *Host) run(ctx context.Context, op *operation, arguments []byte) (reply *jsontree.Value, err error) {
	defer func() { err = op.entry.End(err) }() // audits a refusal, or adds a second line if the commit failed
	if err := h.admit(ctx, op); err != nil {   // the caller's scopes
		return nil, err
	}
	input, err := op.checkInput(arguments, h.Config.Limits.MessageMiB)
	if err != nil {
		return nil, err
	}
	op.noteQuery(input)
	records, release, err := h.storeFor(ctx) // the tenant's
	if err != nil {
		return nil, err
	}
	defer release()
	err = untilSettled(func() (err error) {
		if reply, err = h.attempt(ctx, op, records, input); errors.Is(err, errOutdated) {
			return cmp.Or(h.upgradeFor(ctx, op.plugin), store.ErrStale)
		}
		return err
	})
	return reply, err
}

// attempt runs the plugin once. Its writes are only buffered until the last
// step, so a failure at any other leaves every record and file as it was.
func (h *Host) attempt(ctx context.Context, op *operation, records *store.Store, input *jsontree.Value) (_ *jsontree.Value, err error) {
	defer failOnPanic(&err)
	s := h.newSession(ctx, op, records)
	defer s.close()

	if err := s.checkVersions(ctx); err != nil { // that stored records have the types that it declares
		return nil, err
	}
	output, err := s.invoke(ctx, input)
	if err != nil {
		return nil, err
	}
	result, err := s.checkOutput(output) // its contract, and the limitation of each claim
	if err != nil {
		return nil, err
	}
	reply, err := op.finish(input, result, s.ledger.Guard) // limitations of quotations, and the budget
	if err != nil {
		return nil, err
	}
	if err := s.checkWrites(ctx); err != nil { // record types, and where files go
		return nil, err
	}
	if err := s.audit(); err != nil { // no line, no reply and no commit
		return nil, err
	}
	if err := s.commit(ctx); err != nil { // references, and that what it read still holds
		return nil, err
	}
	s.client.Announce()
	return reply, nil
}
