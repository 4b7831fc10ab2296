package config

import (
	"fmt"
	"strings"
)

// Grant is the operator's consent to something that a plugin's manifest asks for.
type Grant struct{ Plugin, Kind, Value string }

// ParseGrant reads PLUGIN:KIND=VALUE or PLUGIN:KIND. Mounting checks the kind.
func ParseGrant(s string) (Grant, error) {
	plugin, rest, _ := strings.Cut(s, ":")
	kind, value, valued := strings.Cut(rest, "=")
	if plugin == "" || kind == "" || valued && value == "" {
		return Grant{}, fmt.Errorf("%q is not a grant: write PLUGIN:KIND=VALUE", s)
	}
	return Grant{plugin, kind, value}, nil
}

func (g Grant) String() string {
	if g.Value == "" {
		return g.Plugin + ":" + g.Kind
	}
	return g.Plugin + ":" + g.Kind + "=" + g.Value
}
