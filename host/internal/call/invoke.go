package call

import (
	"cmp"
	"context"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/plugin/hypermcp"
	"github.com/proviso-mcp/proviso/host/internal/sandbox"
)

func (s *session) invoke(ctx context.Context, input *jsontree.Value) (*jsontree.Value, error) {
	op := s.op
	if op.answer != nil {
		return op.answer(input), nil
	}
	result, err := op.plugin.module.Call(ctx, sandbox.Call{
		Export: op.export,
		Input:  encodeRequest(op, input, s.caller),
		Tenant: s.caller.Tenant,
		Time:   s.host.Config.Limits.Time(op.Seconds),
		Wait:   op.plugin.Granted.Wait(),
		Nested: op.outer != nil,
		Host:   s.hostFunctions(),
		Config: op.plugin.Granted.Config,
		HTTP:   s.outside.fetch,
	})
	if secrets := op.plugin.Granted.Secrets; secrets != nil {
		result = sandbox.Result{Output: []byte(secrets.Redact(string(result.Output))), Failure: secrets.Redact(result.Failure), Log: secrets.Redact(result.Log)}
	}
	if result.Log != "" && (s.host.Config.Verbose || fault.Is(err, fault.Crashed)) {
		s.host.log.Printf("%s printed:\n%s", op.plugin.Name, indented(result.Log))
	}
	switch err = cmp.Or(err, s.writes.Err()); {
	case err != nil:
		return nil, err
	case s.client.Asked != nil && s.outside.acted():
		return nil, errActed
	case s.client.Asked != nil:
		return nil, s.client.Asked
	}
	output, err := decodeResult(result)
	if err != nil || op.unwrap == nil {
		return output, err
	}
	return op.unwrap(output)
}

func (s *session) hostFunctions() sandbox.Host {
	p := s.op.plugin
	if p.Bare { // its ABI has no errors, only empty replies, and it has seen its secrets
		funcs := hypermcp.Funcs(s.client.Funcs())
		return func(ctx context.Context, name string, request []byte) []byte {
			reply, _ := funcs.Call(ctx, name, []byte(p.Granted.Secrets.Redact(string(request))))
			return reply
		}
	}
	s.funcs = map[string]capability.Set{}
	return func(ctx context.Context, name string, request []byte) []byte {
		reply, err := s.hostFunction(ctx, name, request)
		if err != nil {
			return capability.Reply(nil, s.host.refusalFor(err, p.Name))
		}
		return capability.Reply(reply, nil)
	}
}

// indented returns the start of a plugin's log, set apart from the host's own lines.
func indented(log string) string {
	const longest = 4000
	return "\t" + strings.ReplaceAll(text.Printable(strings.TrimSpace(log[:min(len(log), longest)])), "\n", "\n\t")
}
