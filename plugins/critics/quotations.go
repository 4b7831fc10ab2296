package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/quote"
	"github.com/proviso-mcp/proviso/sdk"
)

func quotationsIn(node sdk.Node) (quotations []string) {
	for _, text := range textsOf(node) {
		quotations = append(quotations, quote.Quoted(text)...)
		for line := range strings.Lines(text) {
			if block, ok := strings.CutPrefix(line, "> "); ok && len(quote.Quoted(block)) == 0 && len(strings.Fields(block)) > shortPhrase {
				quotations = append(quotations, block)
			}
		}
	}
	for _, name := range []string{"quote", "verbatim"} { // a quotation by its name, marks or none
		if text := node.Fields[name]; text != "" && len(quote.Quoted(text)) == 0 {
			quotations = append(quotations, text)
		}
	}
	return quotations
}

// shortPhrase is the most words that are a name or a label, and not speech.
const shortPhrase = 3

// quotable reports whether some of the cited evidence has a quotation. Speech
// must be in a quote or a file: in a typed-in observation it would pass unmarked as unverified.
func quotable(s engagement.State, cited []string, quotation string) bool {
	return slices.ContainsFunc(cited, func(id string) bool {
		e := s.Evidence[id]
		return (e.Kind == engagement.Quote || e.Verified || len(strings.Fields(quotation)) <= shortPhrase) && quote.Contains(e.Body, quotation)
	})
}

func inventedQuotations(_ *sdk.Call, s engagement.State) (found []sdk.Finding) {
	test := func(where, nodeID string, quotations, cited []string) {
		for _, quotation := range quotations {
			if !quotable(s, cited, quotation) {
				found = append(found, sdk.Finding{
					Message: fmt.Sprintf("%s quotes “%s”, which is in none of the quotes that it cites.", where, engagement.Clip(quotation, 200)), NodeID: nodeID,
					Fix: "Use the evidence's exact words, cite the evidence that has them, or take the quotation marks away.",
				})
			}
		}
	}
	test("The title", "", quote.Quoted(s.Title), s.Cited())
	for _, statement := range s.Statements() {
		test(statement.Name, statement.ID, quotationsIn(statement.Node), engagement.Cited(statement.Node))
	}
	return found
}
