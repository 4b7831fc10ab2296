package call

import (
	"cmp"
	"context"
	"regexp"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// kinds names, for the audit log, the exports that a caller can ask for. The
// rest run for the host, or inside a call that has been admitted and is recorded.
var kinds = map[string]string{
	manifest.CallTool: "tool", manifest.CallV1: "tool", manifest.RunCommand: "command", manifest.GetPrompt: "prompt",
	manifest.ReadResource: "resource", manifest.ListResources: "listing", manifest.Complete: "completion",
}

type unaskedKey struct{}

// Unasked marks calls that the server makes for itself, such as to see whether a resource
// has changed. They need no scope and are not recorded, so their results must not be sent on.
func Unasked(ctx context.Context) context.Context { return context.WithValue(ctx, unaskedKey{}, true) }

// admit starts the record of an operation, and returns an error unless the caller may ask for it.
func (h *Host) admit(ctx context.Context, op *operation) error {
	kind, caller := kinds[op.export], h.caller(ctx)
	if kind == "" || ctx.Value(unaskedKey{}) != nil {
		return nil
	}
	if h.audit != nil {
		subject := audit.Subject{Kind: kind, Name: op.export, Plugin: op.plugin.Name, Digest: op.plugin.fingerprint()}
		if op.name != "" {
			subject.Name = op.plugin.Prefix + op.name
		}
		op.entry = h.audit.Begin(caller, subject)
	}
	switch {
	case op.export == manifest.RunCommand && caller.Remote:
		return fault.New(fault.Denied, "A command can be run only on the server's own machine.")
	case op.tool != nil:
		return require(caller, op.tool.Needs())
	}
	return require(caller, identity.Read)
}

func require(caller identity.Caller, scope identity.Scope) error {
	if caller.May(scope) {
		return nil
	}
	return fault.New(fault.Denied, "This needs a token with the scope %q. Nothing was done.", scope).With(struct {
		Scope identity.Scope `json:"scope"`
	}{scope})
}

// noteQuery tells the audit log what was asked for: a tool's declared arguments, a resource's URI, and nothing else.
func (op *operation) noteQuery(input *jsontree.Value) {
	switch {
	case op.entry == nil:
	case op.tool != nil:
		op.entry.Query(audit.QueryOf(*op.tool, input))
	case op.export == manifest.ReadResource:
		op.entry.Query(jsontree.NewObject().Set("uri", jsontree.NewString(text.Clip(input.GetString("uri"), 1024))))
	}
}

func (s *session) audit() error {
	if s.op.entry == nil {
		return nil
	}
	outcome, returned := audit.OK, []audit.Reference(nil)
	if s.op.tool != nil {
		outcome, returned = audit.ResultOf(*s.op.tool, s.op.sent())
	}
	return s.op.entry.Answer(outcome, returned, !s.writes.ReadOnly)
}

var plainName = regexp.MustCompile(`^[\w-]+$`)

// turnAway refuses, and records, a request that reached no plugin. Its name is a
// caller's text, so it is recorded only if it could be a name. It returns nil for nil.
func (h *Host) turnAway(ctx context.Context, export, name string, err error) error {
	if len(name) > 64 || !plainName.MatchString(name) {
		name = export
	}
	entry := h.audit.Begin(h.caller(ctx), audit.Subject{Kind: kinds[export], Name: name})
	return h.refuse(entry.End(err), "")
}

// RecordDenial records an MCP request that was refused for its scope before it reached the host.
func (h *Host) RecordDenial(ctx context.Context, method, name string) {
	export := cmp.Or(map[string]string{
		"tools/call": manifest.CallTool, "prompts/get": manifest.GetPrompt, "resources/list": manifest.ListResources, "completion/complete": manifest.Complete,
	}[method], manifest.ReadResource)
	_ = h.turnAway(ctx, export, name, fault.New(fault.Denied, "The token lacks a scope."))
}
