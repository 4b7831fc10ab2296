// The orchestration plugin keeps records of who was asked to do what. It starts nothing.
// Its types, and the Handle functions, are generated from plugin.cue.
package main

import "github.com/proviso-mcp/proviso/sdk"

func init() {
	HandleSdOrchestrationPlan(makePlan)
	HandleSdOrchestrationDispatch(dispatch)
	HandleSdOrchestrationHandoff(handOff)
	HandleSdOrchestrationStatus(status)
}

func main() {}

// What every answer says that the server supports.
const (
	protocolVersion = "asd-acp/1"
	recordOnly      = "record-only"
)

var capabilities = []string{recordOnly}

func requireOnlyRecords(asked []string) error {
	for _, wanted := range asked {
		if wanted != recordOnly {
			return sdk.Errorf("UNSUPPORTED", "This server has no %q: it is %s. Nothing was recorded. Do the work yourself, or with your own sub-agents.", wanted, recordOnly)
		}
	}
	return nil
}
