package main

import (
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/sdk"
)

// The labels by which a ranking is narrowed.
const (
	recordLabel  = "record"
	liveLabel    = "live"
	currentLabel = "not retired"
)

func tagLabel(tag string) string { return "#" + strings.ToLower(strings.TrimSpace(tag)) }

func addressLabel(address string) string { return "at " + address }

func homeLabel(home string) string { return "in " + home }

func (e *entry) labels(standing status.Standing) []string {
	labels := []string{"type " + e.Type, addressLabel(e.address())}
	if e.Type != record.Unknown {
		labels = append(labels, recordLabel, homeLabel(e.Home))
	}
	if standing != status.Retired {
		labels = append(labels, currentLabel)
	}
	if standing.Live() {
		labels = append(labels, liveLabel)
	}
	for _, tag := range e.Tags {
		labels = append(labels, tagLabel(tag))
	}
	return labels
}

func (e *entry) labelled(labels []string) bool {
	own := e.labels(e.Standing)
	return !slices.ContainsFunc(labels, func(label string) bool { return !slices.Contains(own, label) })
}

func (e *entry) keywords() []string {
	aliases := e.Aliases
	if e.Line > 0 {
		aliases = aliases[:len(aliases)-1] // the last only repeats the title
	}
	names := strings.Join(aliases, " ")
	if e.Number != "" {
		names += " " + e.Series + " " + e.Number
	}
	return []string{names, strings.Join(e.Tags, " ")}
}

// read makes records of documents, and has the host keep them.
func (l *library) read(call *sdk.Call, paths []string) error {
	documents, err := call.Corpus.Parse(record.Headings, paths...)
	if err != nil {
		return err
	}
	derived := make([]sdk.Derived[record.Record], 0, len(documents))
	for _, d := range documents {
		var failure error
		r := record.Read(d, record.Source{YAML: call.Corpus.ParseYAML, Text: func() string {
			var whole sdk.Passage
			whole, failure = call.Corpus.Read(sdk.Span{Path: d.Path})
			return whole.Text
		}})
		if failure != nil { // it has just changed or gone, which the next call will see
			l.skip(d.Path, failure.Error())
			continue
		}
		e := l.put(d.Path, r)
		kept := sdk.Derived[record.Record]{Path: d.Path, Hash: d.Hash, Value: r, Labels: e.labels(r.Own.Standing), Keywords: e.keywords()}
		for _, m := range e.members {
			piece := sdk.Piece{Line: m.Line, EndLine: m.EndLine, Labels: m.labels(m.Own.Standing), Keywords: m.keywords()}
			kept.Pieces = append(kept.Pieces, piece)
		}
		derived = append(derived, kept)
	}
	return sdk.Derive(call, derived...)
}

// sourceOf is for a text that is not in the corpus.
func sourceOf(call *sdk.Call, text string) record.Source {
	return record.Source{YAML: call.Corpus.ParseYAML, Text: func() string {
		return strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	}}
}
