package network

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/sandbox"
)

//go:embed consent.txt
var consent string

const name = "http"

// minSecretBytes keeps the redaction of a secret from damaging ordinary text.
const minSecretBytes = 8

// The permissions to reach a host, and to have an environment variable sent as a secret.
var (
	Reach     = capability.Permission{Kind: name, Verb: "reach", Part: "http.hosts", AnyValue: true}
	UseSecret = capability.Permission{Kind: "secret", Verb: "use", Part: "http.secrets.*.host"}
)

// Capability is HTTP requests to the hosts that the operator allows.
var Capability = capability.Capability{
	Name: name, Consent: consent, Permissions: []capability.Permission{Reach, UseSecret}, Vet: vet, Grant: grant,
}

// requested is grants.http in a manifest.
type requested struct {
	Hosts   []string
	Secrets map[string]struct{ Host, Header, Prefix string }
}

func vet(v *manifest.Vetter) {
	asked := manifest.Requested[requested](v.Manifest, name)
	for _, host := range asked.Hosts {
		_, err := ParseHost(host)
		v.Require(err == nil, "grants/http/hosts", "%v", err)
	}
	for variable, secret := range asked.Secrets {
		v.Require(slices.Contains(asked.Hosts, secret.Host), "grants/http/secrets/"+variable, "%q is not among the hosts", secret.Host)
	}
}

// Grant is the hosts that a plugin may reach, and the secrets that are sent for it.
type Grant struct {
	Hosts []string `json:"hosts,omitempty"`
	// Variables names the secrets.
	Variables []string `json:"variables,omitempty"`

	allowed []HostPattern
	secrets Secrets
}

// NewGrant returns a grant of the hosts that the operator gave, with no secrets.
func NewGrant(r *capability.Request) (Grant, error) {
	g := Grant{Hosts: r.Given(Reach)}
	for _, written := range g.Hosts {
		host, err := ParseHost(written)
		if err != nil {
			return g, config.ChoiceError{Err: fmt.Errorf("--grant %s:http: %w", r.Plugin.Name, err)}
		}
		g.allowed = append(g.allowed, host)
	}
	return g, nil
}

// AddSecret takes the secret's value from the environment.
func (g *Grant) AddSecret(r *capability.Request, secret Secret) {
	if secret.Value = r.Getenv(secret.Name); len(secret.Value) < minSecretBytes {
		r.Notef("%s goes without its secret: $%s is not set, or has fewer than %d characters", r.Plugin.Name, secret.Name, minSecretBytes)
		return
	}
	g.secrets, g.Variables = append(g.secrets, secret), append(g.Variables, secret.Name)
}

func grant(r *capability.Request) (capability.Grant, error) {
	g, err := NewGrant(r)
	asked := manifest.Requested[requested](r.Plugin, name)
	for _, host := range asked.Hosts {
		r.Ask(Reach, host) // for its note
	}
	for _, variable := range slices.Sorted(maps.Keys(asked.Secrets)) {
		declared := asked.Secrets[variable]
		host, _ := ParseHost(declared.Host) // the manifest was vetted
		if r.Ask(UseSecret, variable) {
			g.AddSecret(r, Secret{Name: variable, Host: host, Header: declared.Header, Prefix: declared.Prefix})
		}
	}
	return g, err
}

// OpenWorld reports whether any host is allowed.
func (g Grant) OpenWorld() bool { return len(g.Hosts) > 0 }

// Open implements capability.Grant.
func (g Grant) Open(*capability.Env) capability.Provider {
	client := New(g.allowed, g.secrets)
	return capability.Provider{
		Name: name, Redact: g.secrets.Redact, Close: client.Close,
		Begin: func(call *capability.Call) capability.Session {
			return &Session{Client: client, ReadOnly: call.Writes.ReadOnly, Acted: &call.Acted}
		},
		Prepare: func(call *capability.Call, run *sandbox.Invocation) { run.HTTP = call.Session(name).(*Session).fetch },
		Diagnose: func(_ context.Context, r *capability.Report) {
			r.Add("may reach", g.Hosts...)
			r.Add("variables", g.Variables...)
		},
	}
}

// fetch stands behind Extism's own HTTP function.
func (c *Session) fetch(ctx context.Context, head, body []byte) (sandbox.Response, error) {
	var request abi.HTTPRequest
	if err := json.Unmarshal(head, &request); err != nil {
		return sandbox.Response{}, fault.New(fault.Invalid, "The plugin's HTTP request is malformed.")
	}
	request.Body = body
	response, err := c.Send(ctx, request)
	headers, _ := json.Marshal(response.Headers)
	return sandbox.Response{Status: response.Status, Headers: headers, Body: response.Body}, err
}
