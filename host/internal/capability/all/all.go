// Package all is the registry of capabilities. Everything else in the host learns of them from here.
package all

import (
	"iter"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/adapter"
	"github.com/proviso-mcp/proviso/host/internal/capability/approval"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/capability/contributions"
	"github.com/proviso-mcp/proviso/host/internal/capability/corpus"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/capability/git"
	"github.com/proviso-mcp/proviso/host/internal/capability/ledger"
	"github.com/proviso-mcp/proviso/host/internal/capability/network"
	"github.com/proviso-mcp/proviso/host/internal/capability/private"
	"github.com/proviso-mcp/proviso/host/internal/capability/records"
	"github.com/proviso-mcp/proviso/host/internal/plugin/hypermcp"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// Capabilities is in the order in which a person is told of them.
var Capabilities = []capability.Capability{
	files.Capability,
	corpus.Capability,
	git.Capability,
	records.Capability,
	ledger.Capability,
	contributions.Capability,
	client.Capability,
	approval.Capability,
	network.Capability,
	browser.Capability,
	adapter.Capability,
	private.Capability,
	hypermcp.Capability,
}

// AskedBy yields those that a manifest asks for.
func AskedBy(m *manifest.Manifest) iter.Seq[capability.Capability] {
	return func(yield func(capability.Capability) bool) {
		for _, c := range Capabilities {
			if m.Grants.Has(c.Name) && !yield(c) {
				return
			}
		}
	}
}

// Permissions returns every kind of --grant.
func Permissions() []capability.Permission {
	permissions := []capability.Permission{capability.ReadEnv}
	for _, c := range Capabilities {
		permissions = append(permissions, c.Permissions...)
	}
	return permissions
}

// RunsPrograms reports whether a manifest asks for any capability that does.
func RunsPrograms(m *manifest.Manifest) bool {
	return slices.ContainsFunc(Capabilities, func(c capability.Capability) bool { return c.RunsPrograms && m.Grants.Has(c.Name) })
}

// ConfiguresProgram reports whether a setting names a program, its arguments, or where it may go.
func ConfiguresProgram(m *manifest.Manifest, setting string) bool {
	for c := range AskedBy(m) {
		if c.RunsPrograms && slices.Contains(m.Grants[c.Name].Strings(), setting) {
			return true
		}
	}
	return false
}
