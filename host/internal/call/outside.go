package call

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/capability/adapter"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser/npm"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/capability/network"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/internal/sandbox"
)

// reach is a plugin's way to the world outside the server. It outlives calls.
type reach struct {
	network  *network.Client
	chromium *browser.Chromium
	packages npm.Set
}

func (h *Host) newReach(p *mount.Plugin) *reach {
	return &reach{network.New(p.Granted.Allowed, p.Granted.Secrets), browser.New(p.Granted.Chromium), npm.In(h.Config.Cache, p.Setup.NPM)}
}

func (r *reach) close() {
	r.network.Close()
	r.chromium.Close()
}

// outside is one call's use of that reach. What it does cannot be undone.
type outside struct {
	network network.Call
	browser browser.Call
	adapter adapter.Call
}

func (s *session) newOutside() outside {
	p := s.op.plugin
	return outside{
		network: network.Call{Client: p.reach.network, ReadOnly: s.writes.ReadOnly},
		browser: browser.Call{Chromium: p.reach.chromium, Origins: p.Granted.Origins, Files: &s.files, Packages: p.reach.packages},
		adapter: adapter.Call{Programs: p.Granted.Adapters, Root: s.files.Read.Dir()},
	}
}

// acted reports whether running the call again would repeat something.
func (o *outside) acted() bool { return o.network.Acted || o.browser.Acted || o.adapter.Acted }

var errActed = fault.New(fault.Conflict, "The call would have to run again, but it has acted outside the server, which cannot be undone. "+
	"Nothing was written here. Check what it did before you repeat it.")

// fetch is Extism's HTTP function, which a bare module uses.
func (o *outside) fetch(ctx context.Context, head, body []byte) (sandbox.Response, error) {
	var request abi.HTTPRequest
	if err := json.Unmarshal(head, &request); err != nil {
		return sandbox.Response{}, fault.New(fault.Invalid, "The plugin's HTTP request is malformed.")
	}
	request.Body = body
	response, err := o.network.Send(ctx, request)
	headers, _ := json.Marshal(response.Headers)
	return sandbox.Response{Status: response.Status, Headers: headers, Body: response.Body}, err
}

// askable returns the kinds of question that a plugin may put to a client which is able to answer them.
func askable(p *mount.Plugin, able []client.Kind) []client.Kind {
	if !p.Bare {
		return able
	}
	return slices.DeleteFunc(slices.Clone(able), func(kind client.Kind) bool {
		granted, _, _ := strings.Cut(string(kind), ".")
		return !slices.Contains(p.Granted.Questions, granted)
	})
}
