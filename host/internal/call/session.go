package call

import (
	"cmp"
	"context"
	"errors"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/capability/ledger"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// session is one run of a plugin: its grants, and the writes that it has buffered.
type session struct {
	host    *Host
	op      *operation
	caller  identity.Caller
	ledger  *ledger.State
	writes  store.Writes
	files   files.Call
	client  client.Call
	outside outside
	tx      *store.Tx // nil when the host is read-only
	extra   map[string]*confine.Root
	funcs   map[string]capability.Set // of the capabilities that it has used
}

func (h *Host) newSession(ctx context.Context, op *operation, records *store.Store) *session {
	s := &session{host: h, op: op, caller: h.caller(ctx), ledger: h.ledger.Now(), extra: map[string]*confine.Root{}}
	s.writes.ReadOnly = op.ReadOnly || h.Config.ReadOnly
	s.files = files.Call{Views: op.plugin.files, Extra: s.extraRoot, Given: op.given, Hashes: h.hashes, Writes: &s.writes}
	s.client, s.outside = op.client(s.ledger.Guard), s.newOutside()
	switch p := op.plugin; {
	case records == nil:
		return s
	case op.outer != nil:
		s.tx = op.outer.tx.As(p.Name, p.Granted.Collections, &s.writes)
	default:
		s.tx = records.Begin(p.Name, p.Granted.Collections, &s.writes)
	}
	// The root is the operator's, so what is written for anyone else goes to their store.
	if (h.Config.Hosted || s.caller.Remote || s.caller.Tenant != "") && op.plugin.borrowed == nil {
		s.files.Shelf = h.shelf(s.tx.As(manifest.Host, nil, &s.writes))
	}
	return s
}

func (s *session) checkOutput(output *jsontree.Value) (*jsontree.Value, error) {
	report := s.op.Output.CheckEncoded(output)
	if err := s.ledger.Guard.Check(report.Claims); err != nil {
		return nil, err
	}
	if !report.OK() {
		return nil, report.Refusal(fault.BadResult, "The plugin's result breaks its own contract, so it was withheld and nothing was written.")
	}
	return report.Value, nil
}

func (s *session) checkWrites(ctx context.Context) error {
	if s.writes.ReadOnly {
		return nil
	}
	claims, err := s.tx.CheckRecords()
	return cmp.Or(err, s.ledger.Guard.Check(claims), s.files.Prepare(ctx))
}

func (s *session) commit(ctx context.Context) error {
	if s.writes.ReadOnly {
		return nil
	}
	if s.op.plugin.borrowed != nil {
		return s.files.Write.Create(s.files.Staged)
	}
	err := s.tx.Commit(ctx, s.files.Staged)
	if errors.Is(err, store.ErrStale) && s.outside.acted() {
		return errActed
	}
	return err
}

func (s *session) close() {
	s.outside.adapter.Close()
	if s.tx != nil && s.op.outer == nil {
		s.tx.Close()
	}
	for _, root := range s.extra {
		root.Close()
	}
}
