// Package hypermcp runs modules that were written for hyper-mcp. Such a module has no plugin.cue:
// it describes itself when it is mounted, and has only what the operator grants it.
package hypermcp

import (
	"context"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/capability/network"
	"github.com/proviso-mcp/proviso/host/internal/sandbox"
)

const name = "hypermcp"

var (
	askClient = capability.Permission{Kind: "client", AnyValue: true}
	readEnv   = capability.Permission{Kind: capability.ReadEnv.Kind, AnyValue: true}
	useSecret = capability.Permission{Kind: network.UseSecret.Kind, AnyValue: true}
)

// Capability is hyper-mcp's ABI. Only Manifest asks for it: the schema lets no plugin.cue do so.
var Capability = capability.Capability{
	Name: name, Permissions: []capability.Permission{network.Reach, useSecret, readEnv, askClient}, Grant: grant,
}

// Grant is what the operator gave a module.
type Grant struct {
	network.Grant
	// Questions lists what it may ask the client.
	Questions []string `json:"questions,omitempty"`

	config map[string]string // which it reads as Extism's configuration
}

func grant(r *capability.Request) (capability.Grant, error) {
	reach, err := network.NewGrant(r)
	reach.Variables = r.Given(readEnv)
	for _, variable := range r.Given(useSecret) {
		reach.AddSecret(r, network.Secret{Name: variable})
	}
	g := Grant{reach, r.Given(askClient), map[string]string{}}
	for _, variable := range g.Variables {
		g.config[variable] = r.Getenv(variable)
	}
	return g, err
}

// Open implements capability.Grant. The provider is the network's, under hyper-mcp's host functions.
func (g Grant) Open(env *capability.Env) capability.Provider {
	reach := g.Grant.Open(env)
	p := reach
	p.Prepare = func(call *capability.Call, run *sandbox.Invocation) {
		reach.Prepare(call, run)
		g.adapt(run, client.Of(call), reach.Redact)
	}
	p.Diagnose = func(ctx context.Context, r *capability.Report) {
		reach.Diagnose(ctx, r)
		r.Add("may ask for", g.Questions...)
	}
	return p
}

// adapt puts hyper-mcp's ABI in place of Proviso's.
func (g Grant) adapt(run *sandbox.Invocation, caller *client.Session, redact func(string) string) {
	caller.Able = slices.DeleteFunc(slices.Clone(caller.Able), func(kind client.Kind) bool {
		question, _, _ := strings.Cut(string(kind), ".")
		return !slices.Contains(g.Questions, question)
	})
	if run.Export == callV1 {
		envelope, _ := jsontree.Parse(run.Input) // the host wrote it
		run.Input = jsontree.NewObject().Set("params", envelope.Get("request")).JSON()
	}
	funcs := hostFuncs(caller.Funcs())
	run.Config = g.config
	run.Host = func(ctx context.Context, function string, request []byte) []byte {
		// The module has seen its secrets. Its ABI has no errors: a function that fails answers with nothing.
		reply, _ := funcs.Call(ctx, function, []byte(redact(string(request))))
		return reply
	}
}
