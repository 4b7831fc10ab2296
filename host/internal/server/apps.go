package server

import (
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// toolMeta tells a client that has MCP Apps which page shows a tool's result. Older ones read the flat key.
func toolMeta(app string) mcp.Meta {
	return mcp.Meta{"ui/resourceUri": app, "ui": struct {
		ResourceURI string   `json:"resourceUri"`
		Visibility  []string `json:"visibility"`
	}{app, []string{"model", "app"}}}
}

// resourceMeta asks the client to give an app no network, whichever plugin's it is.
func resourceMeta(mimeType string) mcp.Meta {
	if mimeType != manifest.AppType {
		return nil
	}
	return mcp.Meta{"ui": json.RawMessage(`{"csp":{"connectDomains":[],"resourceDomains":[]},"prefersBorder":true}`)}
}
