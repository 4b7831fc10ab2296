package call

import (
	"context"
	"errors"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/capability/records"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// session is one attempt at an operation: its capabilities, and the writes that it has buffered.
type session struct {
	capability.Call
	pipeline *Pipeline
	op       *Operation
	client   client.Session

	outcome   *store.Outcome // nil unless the call writes, and has an idempotency key
	keyUnused bool
}

func (p *Pipeline) newSession(ctx context.Context, op *Operation, collections *store.Store) *session {
	plugin, claims := op.Plugin, p.Ledger.Now()
	s := &session{pipeline: p, op: op}
	s.client = client.Session{Caller: op.client, Plugin: plugin.Name, Guard: claims.Guard}
	s.Call = capability.Call{
		Providers: plugin.Providers, Caller: p.caller(ctx), Command: op.Command,
		UsesStore: op.UsesStore, Writes: store.Writes{ReadOnly: op.ReadOnly || p.Config.ReadOnly},
		Guard: claims.Guard, Client: &s.client, Ledger: claims, RunCheck: s.runCheck, RunSealed: s.runSealed,
	}
	if s.Caller.Remote || s.Caller.Tenant != "" {
		s.Writes.QuotaMiB = p.Config.Limits.RecordsMiB
	}
	switch readable := capability.Find[records.Grant](plugin.Granted).Collections; {
	case collections == nil:
	case op.outer != nil:
		s.Tx = op.outer.Tx.As(plugin.Name, readable, &s.Writes)
	default:
		s.Tx = collections.Begin(plugin.Name, readable, &s.Writes)
	}
	return s
}

func (s *session) checkOutput(output *jsontree.Value) (*jsontree.Value, error) {
	report := s.op.Output.CheckEncoded(output)
	if err := s.Guard.Check(report.Claims); err != nil {
		return nil, err
	}
	if !report.OK() {
		return nil, report.Refusal(fault.BadResult, "The plugin's result breaks its own contract, so it was withheld and nothing was written.")
	}
	return report.Value, nil
}

func (s *session) finish(input, result *jsontree.Value) error {
	if s.op.Finish == nil {
		return nil
	}
	return s.op.Finish(input, result, s.Guard)
}

func (s *session) checkWrites(ctx context.Context) error {
	if s.Writes.ReadOnly {
		return nil
	}
	claims, err := s.Tx.CheckRecords()
	if err != nil {
		return err
	}
	if err := s.Guard.Check(claims); err != nil {
		return err
	}
	for _, data := range s.files().Staged {
		s.Writes.FileBytes += len(data)
	}
	return s.files().Prepare(ctx) // last, since it makes folders
}

func (s *session) files() *files.Session {
	if s.op.Plugin == HostPlugin {
		return &files.Session{}
	}
	return files.Of(&s.Call)
}

// errActed is for a call that would have to be repeated, and cannot be.
var errActed = fault.New(fault.Conflict, "The call would have to run again, but it has acted outside the server, which cannot be undone. "+
	"Nothing was written here. Check what it did before you repeat it.")

func (s *session) commit(ctx context.Context, committing *store.Store) error {
	if s.Writes.ReadOnly {
		return nil
	}
	written := s.files()
	if s.op.Plugin.Borrowed {
		return written.Write.Create(written.Staged)
	}
	if err := s.remember(ctx); err != nil {
		return err
	}
	err := s.Tx.Commit(ctx, written.Staged)
	if errors.Is(err, store.ErrStale) && s.Acted {
		return errActed
	} else if err != nil {
		return err
	}
	return s.pipeline.Private.Record(ctx, s.op.Plugin.Name, committing, s.Tx)
}

func (p *Pipeline) refreshPrivate(ctx context.Context) error {
	own, release, err := p.Store(ctx, "")
	if err != nil {
		return err
	}
	defer release()
	return p.Private.Refresh(ctx, own)
}

func (s *session) end() {
	s.Close()
	if s.Tx != nil && s.op.outer == nil {
		s.Tx.Close()
	}
}
