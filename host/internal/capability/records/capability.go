package records

import (
	"context"
	_ "embed"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

//go:embed consent.txt
var consent string

const name = "store"

// ReadCollection lets a plugin read another's collection.
var ReadCollection = capability.Permission{Kind: name, Verb: "read", Part: "store.read"}

// Capability is the store. Every plugin has its own collections.
var Capability = capability.Capability{
	Name: name, Consent: consent, Permissions: []capability.Permission{ReadCollection}, Always: true, Grant: grant,
}

// Grant lists the collections of other plugins that a plugin may read.
type Grant struct {
	Collections []string `json:"collections,omitempty"`
}

func grant(r *capability.Request) (capability.Grant, error) {
	return Grant{slices.DeleteFunc(r.Plugin.Grants.Collections(), func(collection string) bool {
		return strings.HasPrefix(collection, manifest.Host+".") || !r.Ask(ReadCollection, collection)
	})}, nil
}

// Open implements capability.Grant.
func (g Grant) Open(*capability.Env) capability.Provider {
	return capability.Provider{
		Name: name,
		Begin: func(call *capability.Call) capability.Session {
			if call.Tx == nil || !call.UsesStore {
				return nil
			}
			return Funcs(call.Tx, call.Command != nil)
		},
		Diagnose: func(_ context.Context, r *capability.Report) { r.Add("may query", g.Collections...) },
	}
}
