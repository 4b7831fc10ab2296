package main

import (
	"io/fs"
	"path"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

const (
	maxHits    = 100
	maxPathLen = 1024

	// The list of skipped pages takes about a tenth of the budget at most. docs://index has them all.
	maxSkipped           = 8
	charactersPerSkipped = 2000
)

func searchDocs(call *sdk.Call, in SearchDocsInput) (SearchDocsOutput, error) {
	in.Query = strings.TrimSpace(in.Query)
	switch {
	case in.Path != "":
		return readSection(call, in)
	case in.Query == "":
		return SearchDocsOutput{}, sdk.Invalid("query", "Give a query to search for, or a hit's path and line to read its section.")
	}
	under, err := folderOf(in.Under)
	if err != nil {
		return SearchDocsOutput{}, err
	}
	found, err := call.Corpus.SearchUnder(under, in.Query, min(in.Limit, maxHits))
	out := SearchDocsOutput{
		Query: in.Query, Terms: found.Terms, UnmatchedTerms: found.Unmatched, DocumentsSearched: found.Documents,
		TotalMatches: found.Total, Truncated: found.Total > len(found.Hits), SkippedCount: found.SkippedCount,
	}
	// What was left out on purpose matters only when something was not found.
	unread := found.Skipped
	if found.Total == 0 || len(found.Unmatched) > 0 {
		unread, out.SkippedCount = append(unread, found.Omitted...), out.SkippedCount+found.OmittedCount
	}
	if listed := unread[:min(len(unread), maxSkipped, max(call.Budget/charactersPerSkipped, 1))]; len(listed) > 0 {
		out.Skipped = listed
	}
	for _, h := range found.Hits {
		out.Results = append(out.Results, Hit{Place{scheme + h.Path, h.Path, h.Title, h.Heading}, h.Line, h.Excerpt, h.AlsoUnder})
	}
	out.Note = noteOn(call, out, under)
	return out, err
}

// folderOf returns the argument under as a clean path, which is "." for the whole root.
func folderOf(under string) (string, error) {
	folder := path.Clean(strings.Trim(strings.ReplaceAll(strings.TrimPrefix(under, scheme), `\`, "/"), "/ "))
	if folder = strings.TrimSuffix(folder, "/**"); !fs.ValidPath(folder) || len(folder) > maxPathLen || strings.Contains(folder, "*") {
		return "", sdk.Invalid("under", "Give under as a folder in the served root, such as docs/guides.")
	}
	return folder, nil
}

func noteOn(call *sdk.Call, out SearchDocsOutput, under string) string {
	searched, caveat := "No document that was searched", ""
	if under != "." {
		searched += " under " + under
	}
	if out.SkippedCount > 0 {
		caveat = " The skipped places were not searched."
	}
	switch {
	case out.DocumentsSearched == 0 && out.SkippedCount > 0:
		return "No document was searched. The skipped places say why, and docs://index lists every page."
	case out.DocumentsSearched == 0 && under != ".":
		return "There are no documents under " + under + "; docs://index lists every page."
	case out.DocumentsSearched == 0:
		s, _ := sdk.Settings[Settings](call) // they have passed their contract
		return "There are no documents: no file under the served root matches " + strings.Join(s.Include, ", ") +
			". Start the server with another --root or --docs GLOB."
	case out.TotalMatches == 0:
		return searched + " holds any of these words." + caveat + " Try others; docs://index lists every page."
	case len(out.UnmatchedTerms) > 0:
		return searched + " holds the unmatchedTerms, so these hits may be about something else." + caveat
	}
	return "Best first. Pass a hit's path and line, without a query, to read its whole section."
}

func readSection(call *sdk.Call, in SearchDocsInput) (SearchDocsOutput, error) {
	name := strings.TrimPrefix(in.Path, scheme)
	found, err := call.Corpus.Read(sdk.Span{Path: name, Line: in.Line, Offset: in.Offset})
	if err != nil {
		return SearchDocsOutput{}, err
	}
	return SearchDocsOutput{
		Query: in.Query, DocumentsSearched: 1,
		Section: &Section{
			Place{scheme + name, name, found.Title, found.Heading}, found.StartLine, found.EndLine,
			found.Characters, min(in.Offset, found.Characters), found.Text,
		},
		Note: "If the text was cut, call again with offset set to characters minus omitted.",
	}, nil
}
