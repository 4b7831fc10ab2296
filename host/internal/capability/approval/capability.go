package approval

import (
	_ "embed"

	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
)

//go:embed consent.txt
var consent string

// Capability is asking a person for an approval that the host records.
var Capability = capability.Capability{Name: name, Consent: consent, Grant: capability.Switch(name, open)}

const name = "approval"

func open(env *capability.Env) capability.Provider {
	return capability.Provider{
		Name: name,
		Begin: func(call *capability.Call) capability.Session {
			if call.Tx == nil || !call.UsesStore {
				return nil
			}
			return Session{
				Plugin: env.Plugin.Name, Tx: call.HostTx(), Client: client.Of(call), Caller: call.Caller,
				Command: func(id string) string { return command(env.Config, call.Caller, id) },
			}
		},
		Diagnose: capability.Says("may ask", "a person for approval"),
	}
}
