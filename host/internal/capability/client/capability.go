package client

import (
	_ "embed"

	"github.com/proviso-mcp/proviso/host/internal/capability"
)

//go:embed consent.txt
var consent string

// Capability is notifying the caller, and asking it questions.
var Capability = capability.Capability{Name: name, Consent: consent, Grant: capability.Switch(name, open)}

const name = "client"

func open(*capability.Env) capability.Provider {
	return capability.Provider{
		Name:     name,
		Begin:    func(call *capability.Call) capability.Session { return call.Client },
		Diagnose: capability.Says("may use", "the client, for notifications and questions"),
	}
}

// Of returns a call's way to its client, whether or not the plugin was granted it.
func Of(call *capability.Call) *Session { return call.Client.(*Session) }
