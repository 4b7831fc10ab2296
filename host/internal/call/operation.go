package call

import (
	"bytes"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/contract/jsonschema"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
)

// operation is one thing that a plugin can be asked to do.
type operation struct {
	manifest.Handler
	schema *jsonschema.Schema // of the input, for a tool that has no contract
	plugin *plugin
	export string
	// name is that of the tool, prompt, command or check. Without one, the
	// input is the whole request.
	name string

	// budget, if set, gives the most characters that the reply may have.
	budget func(input *jsontree.Value) int
	// answer, if set, stands in for the module.
	answer func(input *jsontree.Value) *jsontree.Value
	// unwrap, if set, finds in the module's output the result that the contract is for.
	unwrap func(output *jsontree.Value) (*jsontree.Value, error)
	// finish makes a checked result ready for the client.
	finish func(input, result *jsontree.Value, guard *pairing.Guard) (*jsontree.Value, error)

	// tool is set for a tool, with sent, which gives its reply as it leaves.
	tool  *manifest.Tool
	sent  func() *jsontree.Value
	entry *audit.Entry // nil unless the call is being recorded

	caller client.Caller
	roots  map[string]mount.Root // folders, and then files, that are granted for this call alone
	given  map[string][]byte
	outer  *session // the call that this one is made from
}

// reading is the handler of an operation that the ABI, and not a manifest, gives a contract.
func reading(input, output *contract.Shape) manifest.Handler {
	return manifest.Handler{Input: input, Output: output, ReadOnly: true, UsesStore: true}
}

func (op *operation) checkInput(arguments []byte, limitMiB int) (*jsontree.Value, error) {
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
	if op.schema != nil {
		if err := op.schema.Check(report.Value); err != nil {
			return nil, fault.New(fault.Invalid, "The arguments do not fit the tool's schema: %s.", text.Clip(err.Error(), 1000))
		}
	}
	return report.Value, nil
}

func (op *operation) client(guard *pairing.Guard) client.Call {
	caller := op.caller
	caller.Able = askable(op.plugin.Plugin, caller.Able)
	return client.Call{Caller: caller, Plugin: op.plugin.Name, Guard: guard}
}
