package call

import (
	"bytes"
	"context"
	"hash"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/internal/sandbox"
)

// Plugin is a mounted plugin with what outlives its calls.
type Plugin struct {
	*mount.Plugin
	Module    *sandbox.Module
	Providers []capability.Provider
	// Digest covers its module and settings, once the module is loaded.
	Digest hash.Hash
	// Fingerprint names its code in the audit log. It is nil for the host, and when there is no log.
	Fingerprint func() string
	// Borrowed says that it works in a folder which a person gave to one command, and not in the served root.
	Borrowed bool
}

// HostPlugin stands for the plugin in an operation on the host's own records.
var HostPlugin = &Plugin{Plugin: &mount.Plugin{Manifest: &manifest.Manifest{Name: manifest.Host}}}

// Operation is one request, from its contract to its reply. It is used once.
type Operation struct {
	manifest.Handler
	Plugin *Plugin
	Export string
	// Name is that of the tool, prompt, command or check. Without one, the input is the whole request.
	Name string

	// Kind says in the audit log what sort of request it is. An operation with
	// none is the host's own doing, so it is not recorded and needs no scope.
	Kind string
	// Needs is the scope that the caller must have, if that is not Read.
	Needs identity.Scope
	// Receive, if set, reads a large body. It runs once, when the caller has been admitted and before a store is borrowed.
	Receive func() error
	// Query and Returned, if set, are what the audit log says was asked for, and what came back.
	Query    *jsontree.Value
	Returned func() (outcome string, _ []audit.Reference)
	// Refusal, if set, returns what the caller will be refused with although the call commits, for the audit log.
	Refusal func() error

	// Command holds the paths that a person gave, if this is a command.
	Command *capability.Command
	// Answer, if set, stands in for the module. It may run more than once.
	Answer func(_ context.Context, _ *capability.Call, input *jsontree.Value) (*jsontree.Value, error)
	// Finish, if set, makes a checked result ready for the caller, with the limitations that it owes.
	Finish func(input, result *jsontree.Value, guard *pairing.Guard) error

	tool   *toolCall // nil unless it is one
	client client.Caller
	outer  *session           // the call that this one is made from
	sealed *capability.Sealed // nil unless it runs with nothing but its input
	entry  *audit.Entry       // nil unless the call is being recorded
}

// readOnly returns the handler of an operation whose contract comes from the ABI, and not from a manifest.
func readOnly(input, output *contract.Shape) manifest.Handler {
	return manifest.Handler{Input: input, Output: output, ReadOnly: true, UsesStore: true}
}

func (op *Operation) checkInput(arguments []byte, limitMiB int) (*jsontree.Value, error) {
	if len(arguments) > limitMiB<<20 {
		return nil, fault.Limit("message", "The arguments are larger than the limit of %d MiB.", limitMiB)
	}
	if arguments = bytes.TrimSpace(arguments); len(arguments) == 0 || string(arguments) == "null" {
		arguments = []byte("{}")
	}
	input, err := jsontree.Parse(arguments)
	if err != nil {
		return nil, fault.New(fault.Invalid, "The arguments cannot be read as JSON: %v.", err)
	}
	report := op.Input.CheckArguments(input)
	if !report.OK() {
		return nil, report.Refusal(fault.Invalid, "")
	}
	if op.tool != nil && !op.tool.HasContract() {
		if err := op.tool.InputSchema.Check(report.Value); err != nil {
			return nil, fault.New(fault.Invalid, "The arguments do not fit the tool's schema: %s.", text.Clip(err.Error(), 1000))
		}
	}
	return report.Value, nil
}
