package audit

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
)

// Subject is what was called.
type Subject struct {
	Kind, Name     string
	Plugin, Digest string // empty for what the host does itself
}

// Entry is the record of one call, however often it runs. A nil Entry records nothing.
type Entry struct {
	log     *Log
	caller  identity.Caller
	line    Line
	started time.Time
}

// Begin starts the record of a call. It writes nothing yet.
func (l *Log) Begin(caller identity.Caller, s Subject) *Entry {
	if l == nil {
		return nil
	}
	line := Line{
		Transport: "stdio", Attribution: "local", Principal: l.Principal, Tenant: caller.Tenant,
		Kind: s.Kind, Tool: s.Name, Plugin: s.Plugin, Digest: s.Digest, Query: []byte("{}"),
	}
	if caller.Remote {
		line.Transport = "http"
	}
	switch {
	case caller.Principal != "":
		line.Attribution, line.Principal, line.Asserted = "verified", caller.Principal, caller.Asserted
	case caller.Asserted != "":
		line.Attribution, line.Principal = "asserted", caller.Asserted
	case line.Principal == "" && !caller.Remote && !l.Minimal:
		line.Principal = l.gitUser()
	}
	line.Principal = cmp.Or(line.Principal, unattributed)
	return &Entry{log: l, caller: caller, line: line, started: time.Now()}
}

// Query says what the call asked for.
func (e *Entry) Query(query *jsontree.Value) {
	if e != nil {
		e.line.Query = query.JSON()
	}
}

// Answer records what the call is about to return. If it fails, the call must
// return nothing and commit nothing. Before a commit, the line is flushed to disk.
func (e *Entry) Answer(outcome string, returned []Reference, commits bool) error {
	if e == nil {
		return nil
	}
	line := e.line
	line.Outcome, line.Returned = outcome, returned
	return e.answer(line, commits)
}

// Refuse is Answer for a call that commits, and is then refused.
func (e *Entry) Refuse(err error) error {
	if e == nil {
		return nil
	}
	line := e.line
	line.Outcome, line.Code, line.Returned = Refused, fault.From(err).Code, nil
	return e.answer(line, true)
}

func (e *Entry) answer(line Line, commits bool) error {
	line = line.fit()
	if line.Amends > 0 && line.Outcome != Replayed {
		if line.Outcome = Rerun; slices.Equal(line.Returned, e.line.Returned) {
			return nil
		}
	}
	seq, err := e.write(line, commits)
	e.line.Amends, e.line.Returned = cmp.Or(line.Amends, seq), line.Returned
	return err
}

// End records an error by its code alone, since its words can quote anything,
// and returns the error that the caller is to see.
func (e *Entry) End(err error) error {
	if e == nil || err == nil {
		return err
	}
	line := e.line
	line.Outcome, line.Code, line.Returned = Refused, fault.From(err).Code, nil
	if _, asks := errors.AsType[client.Questions](err); asks {
		line.Outcome, line.Code = Asked, ""
	}
	if line.Amends > 0 {
		line.Outcome = Failed
	}
	if _, unwritten := e.write(line.fit(), false); unwritten != nil && line.Amends == 0 {
		return unwritten
	}
	return err
}

func (e *Entry) write(line Line, durably bool) (seq int, err error) {
	line.Milliseconds = time.Since(e.started).Milliseconds()
	seq, bytes, err := e.log.write(line, durably)
	e.log.volumes.spend(e.caller, bytes)
	return seq, err
}
