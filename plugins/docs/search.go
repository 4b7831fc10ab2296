package main

import (
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

const (
	maxHits = 100

	// The list of skipped pages takes about a tenth of the budget at most. docs://index has them all.
	maxSkipped           = 10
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
	found, err := call.Corpus.Search(in.Query, min(in.Limit, maxHits))
	out := SearchDocsOutput{
		Query: in.Query, Terms: found.Terms, UnmatchedTerms: found.Unmatched, DocumentsSearched: found.Documents,
		TotalMatches: found.Total, Truncated: found.Total > len(found.Hits), Note: noteOn(call, found),
		SkippedCount: found.SkippedCount,
	}
	if listed := found.Skipped[:min(len(found.Skipped), maxSkipped, call.Budget/charactersPerSkipped)]; len(listed) > 0 {
		out.Skipped = listed
	}
	for _, h := range found.Hits {
		out.Results = append(out.Results, Hit{Place{scheme + h.Path, h.Path, h.Title, h.Heading}, h.Line, h.Excerpt})
	}
	return out, err
}

func noteOn(call *sdk.Call, found sdk.SearchResult) string {
	switch {
	case found.SkippedCount > 0 && (found.Total == 0 || len(found.Unmatched) > 0):
		return "No document that was read holds the unmatchedTerms. The skipped pages were not searched, and may."
	case found.Documents == 0:
		s, _ := sdk.Settings[Settings](call) // they have passed their contract
		return "There are no documents: no file under the served root matches " + strings.Join(s.Include, ", ") + ". Start the server with another --root or --docs GLOB."
	case found.Total == 0:
		return "No document holds any of these words. Try others; docs://index lists every page."
	case len(found.Unmatched) > 0:
		return "No document holds the unmatchedTerms, so these hits may be about something else."
	}
	return "Best first. Pass a hit's path and line, without a query, to read its whole section."
}

func readSection(call *sdk.Call, in SearchDocsInput) (SearchDocsOutput, error) {
	path := strings.TrimPrefix(in.Path, scheme)
	found, err := call.Corpus.Read(sdk.Span{Path: path, Line: in.Line, Offset: in.Offset})
	if err != nil {
		return SearchDocsOutput{}, err
	}
	return SearchDocsOutput{
		Query: in.Query, DocumentsSearched: 1,
		Section: &Section{
			Place{scheme + path, path, found.Title, found.Heading}, found.StartLine, found.EndLine,
			found.Characters, min(in.Offset, found.Characters), found.Text,
		},
		Note: "If the text was cut, call again with offset set to characters minus omitted.",
	}, nil
}
