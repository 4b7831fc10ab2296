package config

import (
	"fmt"
	"slices"
	"strings"
)

// Grant is the operator's consent to something that a plugin's manifest asks for.
type Grant struct{ Plugin, Kind, Value string }

// The kinds of Grant.
const (
	GrantStore   = "store"
	GrantEnv     = "env"
	GrantRoot    = "root"
	GrantCreate  = "create"
	GrantHTTP    = "http"
	GrantSecret  = "secret"
	GrantClient  = "client" // for a module with no manifest
	GrantWrite   = "write"
	GrantAdapter = "adapter"
	GrantBrowser = "browser" // which alone has no value
)

var grantKinds = []string{GrantStore, GrantEnv, GrantRoot, GrantCreate, GrantHTTP, GrantSecret, GrantClient, GrantWrite, GrantAdapter}

// ParseGrant reads PLUGIN:KIND=VALUE or PLUGIN:browser.
func ParseGrant(s string) (Grant, error) {
	plugin, rest, _ := strings.Cut(s, ":")
	kind, value, _ := strings.Cut(rest, "=")
	if plugin == "" || rest != GrantBrowser && (value == "" || !slices.Contains(grantKinds, kind)) {
		return Grant{}, fmt.Errorf("%q is not a grant: write PLUGIN:KIND=VALUE, where KIND is one of %s; or PLUGIN:browser", s, strings.Join(grantKinds, ", "))
	}
	return Grant{plugin, kind, value}, nil
}

func (g Grant) String() string {
	if g.Value == "" {
		return g.Plugin + ":" + g.Kind
	}
	return g.Plugin + ":" + g.Kind + "=" + g.Value
}
