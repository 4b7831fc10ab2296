package manifest

import "github.com/proviso-mcp/proviso/host/internal/capability/browser/npm"

// Setup is #Setup.
type Setup struct {
	NPM map[string]npm.Pin `json:"npm,omitempty"`
}
