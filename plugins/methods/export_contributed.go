package main

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/methods/internal/render"
	"github.com/proviso-mcp/proviso/sdk"
)

// findFormat returns the contributed format with a name or an id.
func findFormat(call *sdk.Call, name string) (sdk.FormatInfo, error) {
	formats, err := call.Contributions.Formats()
	if err != nil {
		return sdk.FormatInfo{}, err
	}
	known, ids := append(slices.Sorted(maps.Keys(documents)), formatSVG, formatJSON), []string(nil)
	var found sdk.FormatInfo
	for _, f := range formats {
		if known = append(known, f.Name); f.Name == name || f.ID == name {
			found, ids = f, append(ids, f.ID)
		}
	}
	switch len(ids) {
	case 0:
		return found, sdk.Invalid("format", "format must be one of %s.", strings.Join(known, ", "))
	case 1:
		return found, nil
	}
	return found, sdk.Invalid("format", "Several plugins have that format. Give one of %s.", strings.Join(ids, ", "))
}

// writeContributed has another plugin write the report.
func (x *exporter) writeContributed(report render.Report, states []engagement.State, in SdExportInput) error {
	format, err := findFormat(x.call, in.Format)
	if err != nil {
		return err
	}
	given := exportReportOf(x.call, report, states, in.ProjectID)
	name := cmp.Or(in.ArtifactID, "report")
	if format.Extension != "."+in.Format { // another format may end the same
		name += "-" + format.ID
	}
	var data []byte
	held := append([]string{}, slices.Sorted(maps.Keys(given.Evidence))...)
	record, err := x.stage(name+format.Extension, held, func(owed []sdk.OwedLimitation) (_ []byte, err error) {
		given.ClaimLimitations = owed
		data, err = x.call.Contributions.Export(format.ID, given)
		return data, err
	})
	if err != nil {
		return err
	}
	for _, a := range given.Artifacts {
		if omitsLimitation(data, a) {
			return sdk.Errorf("LIMITATION_MISSING", "The format %s wrote findings of %q without its limitation, so nothing was exported.",
				format.ID, a.Title)
		}
	}
	record.Hash = fileHash(data)
	return Exports.Put(x.call, record)
}

// omitsLimitation reports whether a text has one of an artifact's findings and lacks its limitation.
// It compares words, since each format escapes what lies between them in its own way.
func omitsLimitation(file []byte, a sdk.ExportArtifact) bool {
	const minLabelWords = 3 // fewer are a name, which another artifact may use too
	wordsOf := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	hasAll := func(words []string) bool {
		rest, found := file, true
		for i := 0; found && i < len(words); i++ {
			_, rest, found = bytes.Cut(rest, []byte(words[i]))
		}
		return found
	}
	isShown := func(node sdk.Node) bool {
		return len(wordsOf(node.Label)) >= minLabelWords && bytes.Contains(file, []byte(node.Label))
	}
	return utf8.Valid(file) && !hasAll(wordsOf(a.Limitation)) && slices.ContainsFunc(a.Nodes, isShown)
}

// exportReportOf returns what a contributed format is given: the artifacts as written, and the evidence as it stands.
func exportReportOf(call *sdk.Call, report render.Report, states []engagement.State, projectID string) sdk.ExportReport {
	given := sdk.ExportReport{
		ProjectID: projectID, Title: report.Project.Name, GeneratedAt: report.GeneratedAt, Evidence: map[string]sdk.ExportEvidence{},
		Factcheck: sdk.ExportFactcheck{Pass: report.Factcheck.Pass, Limitation: report.Factcheck.Limitation, Findings: messagesOf(report.Factcheck.Findings)},
	}
	cited := map[string]bool{}
	for _, s := range states {
		method, _ := call.Contributions.Method(s.MethodID) // it may no longer be mounted
		given.Artifacts = append(given.Artifacts, sdk.ExportArtifact{
			ID: s.ArtifactID, Revision: s.Number, MethodID: s.MethodID, Method: cmp.Or(method.Title, s.MethodID), Kind: s.Kind,
			Status: s.Status(), Limitation: s.Limitation, Artifact: s.Artifact(),
		})
		for _, id := range s.Cited() {
			cited[id] = true
		}
	}
	for _, e := range report.Evidence {
		if cited[e.ID] {
			given.Evidence[e.ID] = exportEvidenceOf(e)
		}
	}
	return given
}

func exportEvidenceOf(e engagement.Shown) sdk.ExportEvidence {
	if e.State == engagement.Retracted {
		return sdk.ExportEvidence{Kind: e.Kind, State: e.State}
	}
	given := sdk.ExportEvidence{
		Kind: e.Kind, State: e.State, Source: e.Source, Participant: e.Participant, Body: e.Body, Verified: e.Verified,
		Path: e.SourcePath, Line: e.Line, Page: e.Page, Section: e.Section,
	}
	if e.Page > 0 {
		given.Line = 0 // it counts paragraphs
	}
	if at, ok := engagement.ParseLineRange(e.Lines); ok {
		given.EndLine = at.Last
	}
	if e.MovedFrom == "" { // otherwise the commit has the lines elsewhere
		given.Commit = e.Commit
	}
	return given
}
