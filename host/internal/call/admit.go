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
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// The kinds of operation that a plugin serves, as the audit log names them.
const (
	KindTool       = "tool"
	KindCommand    = "command"
	KindPrompt     = "prompt"
	KindResource   = "resource"
	KindListing    = "listing"
	KindCompletion = "completion"
)

type unaskedKey struct{}

// Unasked marks calls that the server makes for itself, such as to see whether a resource
// has changed. They need no scope and are not recorded, so their results must not be sent on.
func Unasked(ctx context.Context) context.Context { return context.WithValue(ctx, unaskedKey{}, true) }

// caller returns who is calling. Whoever started the process may have named a tenant to act for.
func (p *Pipeline) caller(ctx context.Context) identity.Caller {
	caller := identity.From(ctx)
	if !caller.Remote && caller.Tenant == "" {
		caller.Tenant = p.Config.Tenant
	}
	return caller
}

// admit starts the record of an operation, and returns an error unless the caller may ask for it.
func (p *Pipeline) admit(ctx context.Context, op *Operation) error {
	if op.Kind == "" || ctx.Value(unaskedKey{}) != nil {
		return nil
	}
	caller := p.caller(ctx)
	if p.Audit != nil {
		op.entry = p.Audit.Begin(caller, op.subject())
	}
	if op.Query != nil {
		op.entry.Query(op.Query)
	}
	switch err := require(caller, cmp.Or(op.Needs, identity.Read)); {
	case op.Plugin == HostPlugin && caller.Remote && caller.Principal == "":
		return fault.New(fault.Denied, "This needs a token. Nothing was done.")
	case op.Command != nil && caller.Remote:
		return fault.New(fault.Denied, "A command can be run only on the server's own machine.")
	case err != nil || op.Receive == nil:
		return err
	}
	return op.Receive()
}

func (op *Operation) subject() audit.Subject {
	subject := audit.Subject{Kind: op.Kind, Name: op.Export}
	if op.Name != "" {
		subject.Name = op.Plugin.Prefix + op.Name
	}
	if op.Plugin != HostPlugin {
		subject.Plugin, subject.Digest = op.Plugin.Name, op.Plugin.Fingerprint()
	}
	return subject
}

func require(caller identity.Caller, scope identity.Scope) error {
	if caller.May(scope) {
		return nil
	}
	return fault.New(fault.Denied, "This needs a token with the scope %q. Nothing was done.", scope).With(struct {
		Scope identity.Scope `json:"scope"`
	}{scope})
}

// Query returns what the audit log says of a request that has one argument.
func Query(name, value string) *jsontree.Value {
	return jsontree.NewObject().Set(name, jsontree.NewString(text.Clip(value, 1024)))
}

// auditQuery records those of a tool's arguments that its manifest lists.
func (op *Operation) auditQuery(input *jsontree.Value) {
	if op.entry != nil && op.tool != nil {
		op.entry.Query(audit.QueryOf(op.tool.Tool, input))
	}
}

func (s *session) audit() error {
	if s.op.entry == nil {
		return nil
	}
	outcome, returned := audit.OK, []audit.Reference(nil)
	if s.op.Returned != nil {
		outcome, returned = s.op.Returned()
	}
	if s.op.Refusal != nil {
		if err := s.op.Refusal(); err != nil {
			return s.op.entry.Refuse(err)
		}
	}
	return s.op.entry.Answer(outcome, returned, !s.Writes.ReadOnly)
}

var plainName = regexp.MustCompile(`^[\w-]{1,64}$`)

// RefuseAndAudit refuses, and records, a request that reached no plugin. Its name is a caller's
// text, so the export's is recorded instead unless it could be a name. It returns nil for nil.
func (p *Pipeline) RefuseAndAudit(ctx context.Context, kind, name string, err error) error {
	if !plainName.MatchString(name) {
		name = exports[kind]
	}
	entry := p.Audit.Begin(p.caller(ctx), audit.Subject{Kind: kind, Name: name})
	return p.Refuse(entry.End(err), "")
}

var exports = map[string]string{
	KindTool: abi.CallTool, KindCommand: abi.RunCommand, KindPrompt: abi.GetPrompt,
	KindResource: abi.ReadResource, KindListing: abi.ListResources, KindCompletion: abi.Complete,
}

// RecordDenial records an MCP request that was refused for its scope before it reached the pipeline.
func (p *Pipeline) RecordDenial(ctx context.Context, method, name string) {
	kind := cmp.Or(map[string]string{
		"tools/call": KindTool, "prompts/get": KindPrompt, "resources/list": KindListing, "completion/complete": KindCompletion,
	}[method], KindResource)
	_ = p.RefuseAndAudit(ctx, kind, name, fault.New(fault.Denied, "The token lacks a scope."))
}
