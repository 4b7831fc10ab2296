package main

import (
	_ "embed"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/mcpapp"
	"github.com/proviso-mcp/proviso/plugins/methods/internal/render"
	"github.com/proviso-mcp/proviso/sdk"
)

var (
	//go:embed app.html
	appBody string
	//go:embed app.css
	appStyle string
	//go:embed app.js
	appScript string
)

const reportURI = "report://"

func readApp(*sdk.Call, sdk.ResourceRequest) (sdk.Content, error) {
	return mcpapp.Page(appBody, appStyle, appScript), nil
}

// readReport draws from the records and not from an exported file, so it never shows what has since been retracted.
func readReport(call *sdk.Call, in sdk.ResourceRequest) (sdk.Content, error) {
	projectID, artifactID, _ := strings.Cut(strings.TrimPrefix(in.URI, reportURI), "/")
	project, err := engagement.FindProject(call, projectID)
	if err != nil {
		return sdk.Content{}, err
	}
	report, _, err := reportOf(call, project, artifactID)
	if err != nil {
		return sdk.Content{}, err
	}
	return sdk.Content{Text: string(render.HTML(report))}, nil
}
