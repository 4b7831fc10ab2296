// The ui plugin renders a UI, judges it by gates, and keeps the evidence in a run folder.
//
// The host drives the browser and the adapters, and knows nothing of what is looked for:
// page/*.js gathers facts beside each page, and gates.go turns them into blockers.
package main

import (
	"embed"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/mcpapp"
	"github.com/proviso-mcp/proviso/sdk"
)

//go:embed app page text
var assets embed.FS

// asset joins embedded files.
func asset(names ...string) string {
	var parts []string
	for _, name := range names {
		data, _ := assets.ReadFile(name) // the names are constants
		parts = append(parts, strings.TrimSpace(string(data)))
	}
	return strings.Join(parts, "\n")
}

func init() {
	HandleAdsRender(render)
	HandleAdsEvaluate(evaluate)
	HandleAdsTrace(trace)

	sdk.ListResources(listRuns)
	HandleAdsRunArtifactResource(readArtifact)
	HandleAdsRunScreenshotResource(readArtifact)
	HandleAdsRunDiffResource(readArtifact)
	HandleAdsEvidenceReviewAppResource(func(*sdk.Call, sdk.ResourceRequest) (sdk.Content, error) {
		return mcpapp.Page(asset("app/review.html"), asset("app/review.css"), asset("app/sections.js", "app/pictures.js", "app/review.js")), nil
	})
}

func main() {}

// workspace is one call, with the plugin's settings.
type workspace struct {
	*sdk.Call
	Settings
}

func open(call *sdk.Call) (workspace, error) {
	s, err := sdk.Settings[Settings](call)
	return workspace{call, s}, err
}
