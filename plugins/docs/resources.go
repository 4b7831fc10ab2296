package main

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

func listDocuments(call *sdk.Call, in sdk.ListRequest) (sdk.ResourcePage, error) {
	listing, err := call.Corpus.List(in.Cursor, in.Limit)
	var page sdk.ResourcePage
	for _, d := range listing.Documents {
		page.Resources = append(page.Resources, sdk.ResourceInfo{
			URI: scheme + d.Path, Name: d.Path, Title: d.Title, Description: d.Description, MIMEType: mediaTypeOf(d.Path),
		})
		if listing.More {
			page.NextCursor = d.Path
		}
	}
	return page, err
}

func readDocument(call *sdk.Call, in sdk.ResourceRequest) (sdk.Content, error) {
	// URIs are listed as they are, but a client that fills in the template escapes them.
	path := strings.TrimPrefix(in.URI, "docs://")
	text, err := call.Corpus.Files().Read(path)
	if err != nil && in.Vars["path"] != path {
		text, err = call.Corpus.Files().Read(in.Vars["path"])
	}
	if sdk.Is(err, sdk.CodeNotFound) || sdk.Is(err, sdk.CodeDenied) {
		err = sdk.NotFound("MCP resource", in.URI, "There is no document %q; docs://index lists them all.", path)
	}
	return sdk.Content{Text: text, MIMEType: mediaTypeOf(path)}, err
}

func mediaTypeOf(path string) string {
	switch strings.ToLower(path[strings.LastIndex(path, ".")+1:]) {
	case "md", "markdown", "mdx":
		return "text/markdown"
	case "rst":
		return "text/x-rst"
	case "adoc", "asciidoc":
		return "text/asciidoc"
	}
	return "text/plain"
}

func readLedger(call *sdk.Call, _ sdk.ResourceRequest) (sdk.Content, error) {
	source, err := call.Ledger.Source()
	if err == nil && !source.Exists {
		err = sdk.NotFound("repository file", source.Path, "There is no claims ledger at %s.", source.Path)
	} else if err == nil && source.Text == "" {
		_, err = call.Ledger.Get() // says why it could not be read
	}
	return sdk.Content{Text: source.Text}, err
}

func readJobs(call *sdk.Call, _ sdk.ResourceRequest) (sdk.Content, error) {
	s, err := sdk.Settings[Settings](call)
	if err != nil {
		return sdk.Content{}, err
	}
	text, err := call.Files.Read(s.Jobs)
	if !sdk.Is(err, sdk.CodeNotFound) {
		return sdk.Content{Text: text}, err
	}
	return asJSON(struct {
		Available     bool    `json:"available"`
		Source        string  `json:"source"`
		GeneratedFrom *string `json:"generatedFrom"`
		Remediation   string  `json:"remediation"`
		Note          string  `json:"note"`
	}{
		Source: s.Jobs, Remediation: "Add " + s.Jobs + ", or start the server with --jobs PATH.",
		Note: "There is no jobs index, so no job has been assessed.",
	})
}

type index struct {
	Contract      int           `json:"documentationIndexContract"`
	Served        string        `json:"served"`
	DocumentCount int           `json:"documentCount"`
	Excluded      []sdk.Skipped `json:"excluded"`
	Ledgers       []ledgerEntry `json:"ledgers"`
	Documents     []document    `json:"documents"`
}

type ledgerEntry struct {
	URI           string `json:"uri"`
	Path          string `json:"path"`
	GeneratedFrom string `json:"generatedFrom,omitempty"`
}

type document struct {
	URI         string `json:"uri"`
	Path        string `json:"path"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Bytes       int    `json:"bytes"`
}

func readIndex(call *sdk.Call, _ sdk.ResourceRequest) (sdk.Content, error) {
	s, err := sdk.Settings[Settings](call)
	if err != nil {
		return sdk.Content{}, err
	}
	listing, err := call.Corpus.List("", 0)
	if err != nil {
		return sdk.Content{}, err
	}
	served := "Regular files that match " + strings.Join(slices.Concat(s.Include, s.Add), ", ")
	if len(listing.Folders) > 0 {
		served += ", and the pages in " + strings.Join(listing.Folders, ", ")
	}
	out := index{
		Contract: 1, Served: served + ".",
		DocumentCount: len(listing.Documents), Excluded: []sdk.Skipped{}, Ledgers: ledgers(call, s), Documents: []document{},
	}
	for _, glob := range s.Exclude {
		out.Excluded = append(out.Excluded, sdk.Skipped{Path: glob, Reason: "Left out by the docs.exclude setting."})
	}
	for _, unread := range slices.Concat(listing.Skipped, listing.Omitted) {
		if !slices.Contains(s.Exclude, unread.Path) {
			out.Excluded = append(out.Excluded, unread)
		}
	}
	for _, d := range listing.Documents {
		out.Documents = append(out.Documents, document{scheme + d.Path, d.Path, d.Title, d.Description, d.Bytes})
	}
	return asJSON(out)
}

// ledgers says where the two files are, whether or not they can be read.
func ledgers(call *sdk.Call, s Settings) []ledgerEntry {
	var jobs ledgerEntry
	if text, err := call.Files.Read(s.Jobs); err == nil {
		_ = json.Unmarshal([]byte(text), &jobs)
	}
	source, _ := call.Ledger.Source()
	return []ledgerEntry{{URI: scheme + "claims", Path: source.Path}, {scheme + "jobs", s.Jobs, jobs.GeneratedFrom}}
}

func asJSON[T any](v T) (sdk.Content, error) {
	data, err := json.MarshalIndent(v, "", "  ")
	return sdk.Content{Text: string(data)}, err
}
