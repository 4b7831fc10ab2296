package main

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

const maxRunsListed = 25

// documents gives the file of each artifact, and the kind of stage that holds it, if any.
var documents = map[string]struct{ stage, file string }{
	"manifest": {"", "manifest.json"}, "evidence": {"", "evidence/evidence.json"},
	"receipt": {"evaluation", "receipt.json"}, "report": {"evaluation", "report.md"},
	"trace": {"trace", "trace.json"}, "trace-validation": {"trace", "trace-validation.json"},
}

func mimeType(uri string) string {
	switch {
	case strings.HasSuffix(uri, ".png"):
		return "image/png"
	case strings.HasSuffix(uri, "/report"):
		return "text/markdown"
	}
	return "application/json"
}

func (r *run) screenshotURI(s shot) string {
	return r.uri("screenshots/" + url.PathEscape(s.Screenshot))
}

// locate returns the path of an artifact, which is named by what follows the run in its URI.
func (r *run) locate(artifact string) (string, error) {
	folder, name, _ := strings.Cut(artifact, "/")
	name, _ = url.PathUnescape(name)
	document, known := documents[artifact]
	switch {
	case folder == "diffs" && pngName.MatchString(name):
		document.stage, document.file = "evaluation", "comparison/"+name
	case folder == "screenshots":
		e, err := r.evidence()
		if err != nil || slices.ContainsFunc(e.Snapshots, func(s shot) bool { return s.Screenshot == name }) {
			return r.path("evidence/" + name), err
		}
		fallthrough
	case !known:
		return "", sdk.NotFound("MCP resource", r.uri(artifact), "The run has no artifact %.100q.", artifact)
	}
	if document.stage == "" {
		return r.path(document.file), nil
	}
	latest, err := r.latest(document.stage)
	return r.path(latest + document.file), err
}

func readArtifact(call *sdk.Call, in sdk.ResourceRequest) (sdk.Content, error) {
	content := sdk.Content{MIMEType: mimeType(in.URI)}
	w, err := open(call)
	if err != nil {
		return content, err
	}
	id, artifact, _ := strings.Cut(strings.TrimPrefix(in.URI, runsURI), "/")
	r, err := w.find(id)
	if err != nil {
		return content, err
	}
	file, err := r.locate(artifact)
	switch {
	case err != nil:
	case content.MIMEType == "image/png":
		content.Blob, err = call.Files.ReadBytes(file)
	default:
		content.Text, err = call.Files.Read(file)
	}
	return content, err
}

// listRuns goes by the names of files, and reads none.
func listRuns(call *sdk.Call, in sdk.ListRequest) (page sdk.ResourcePage, err error) {
	w, err := open(call)
	if err != nil {
		return page, err
	}
	records, err := call.Files.List(path.Join(w.RunsDir, "run_*/run.json"))
	if err != nil {
		return page, err
	}
	skipped, _ := strconv.Atoi(in.Cursor)
	var all []sdk.ResourceInfo
	for _, record := range slices.Backward(records[max(0, len(records)-maxRunsListed):]) {
		folder := path.Dir(record.Path)
		files, err := call.Files.List(folder + "/*/*")
		if err != nil {
			return page, err
		}
		for _, artifact := range artifactsIn(files) {
			uri := runsURI + path.Base(folder) + "/" + artifact
			all = append(all, sdk.ResourceInfo{URI: uri, Name: path.Base(folder) + " " + path.Base(artifact), MIMEType: mimeType(uri)})
		}
	}
	if page.Resources = all[min(max(skipped, 0), len(all)):]; len(page.Resources) > in.Limit {
		page.Resources, page.NextCursor = page.Resources[:in.Limit], strconv.Itoa(skipped+in.Limit)
	}
	return page, nil
}

func artifactsIn(files []sdk.FileInfo) []string {
	artifacts := []string{"manifest", "evidence"}
	for _, file := range files {
		switch folder, name := path.Base(path.Dir(file.Path)), path.Base(file.Path); {
		case folder == "evidence" && pngName.MatchString(name):
			artifacts = append(artifacts, "screenshots/"+url.PathEscape(name))
		case folder == "evaluation":
			artifacts = append(artifacts, "receipt", "report")
		case folder == "trace":
			artifacts = append(artifacts, "trace", "trace-validation")
		}
	}
	return artifacts
}
