package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/sdk"
)

func validate(call *sdk.Call, in ValidateCommandInput) (report sdk.Report[ValidateCommandOutput], err error) {
	given, _ := call.Files.In("path").Stat(".") // there is none without a path
	c, oneFile := loadConfig(call), len(given) == 1 && given[0].Kind == sdk.KindFile
	switch {
	case c.fault != nil:
		return report, c.fault
	case !oneFile && in.Corpus != "":
		return report, sdk.Invalid("corpus", "--corpus is for one file. For the links in a folder, run `proviso decisions doctor`.")
	case !oneFile || in.Corpus != "":
		if err := shelf.update(call, in.Verify); err != nil {
			return report, err
		}
	}
	var issues []FileIssue
	if !oneFile {
		report, issues = validateFolder(c, Folder{in.Path, in.TopLevel})
	} else if report, issues, err = validateFile(call, c, in); err != nil {
		return report, err
	}
	if in.Sarif {
		report.Text, err = sarif(issues)
		return report, err
	}
	var text strings.Builder
	for _, issue := range issues {
		if issue.Line != nil {
			issue.Path += fmt.Sprint(":", *issue.Line)
		}
		fmt.Fprintf(&text, "%s: %s: %s [%s]\n", issue.Path, issue.Severity, issue.Message, issue.Code)
	}
	report.Text = text.String() + report.Text
	return report, nil
}

func validateFile(call *sdk.Call, c *config, in ValidateCommandInput) (report sdk.Report[ValidateCommandOutput], all []FileIssue, _ error) {
	s, _ := sdk.Settings[struct{ Encoding string }](call) // the host gives every corpus this setting, and has checked it
	text, err := call.Files.In("path").WithEncoding(s.Encoding).Read(".")
	if err != nil {
		return report, nil, err
	}
	document, err := call.Corpus.ParseTextAs(in.Path, record.Headings, text)
	if err != nil {
		return report, nil, err
	}
	document.Path = in.Path
	r := record.ReadAs(document, sourceOf(call, text), record.Requirement)
	issues := slices.Concat(r.Issues, c.checkTickets(&r))
	if in.Corpus != "" {
		issues = append(issues, linksOf(c, r, in)...)
	}
	out := ValidateCommandOutput{SchemaVersion: schemaVersion, File: in.Path, Errors: []Issue{}, Warnings: []Issue{}}
	issues, out.Valid = c.judge(&r, issues)
	for _, issue := range issues {
		if all = append(all, FileIssue{in.Path, Issue(issue)}); issue.Severity == record.Error {
			out.Errors = append(out.Errors, Issue(issue))
		} else {
			out.Warnings = append(out.Warnings, Issue(issue))
		}
	}
	verdict := fmt.Sprintf("%s: read as a %s, errors: %d, warnings: %d", in.Path, r.Type, len(out.Errors), len(out.Warnings))
	return sdk.Report[ValidateCommandOutput]{Text: verdict, Data: out, Failed: !out.Valid}, all, nil
}

// linksOf checks a record's declared relationships against a corpus, in which it need not be yet.
func linksOf(c *config, r record.Record, in ValidateCommandInput) (issues []record.Issue) {
	e, f := &entry{Record: r, Verdict: r.Own, path: strings.TrimPrefix(path.Clean(in.Path), path.Clean(in.Corpus)+"/")}, findings{config: c}
	for _, kind := range record.Kinds {
		for _, text := range e.Declared[kind] {
			shelf.declare(e, kind, text)
		}
	}
	for _, link := range e.Linked {
		if link.Kind != "" {
			shelf.follow(e, link)
		}
	}
	shelf.version = "" // it now holds edges from a stranger
	checkEdges(&f, e)
	for _, found := range f.list {
		issues = append(issues, record.Issue{Severity: found.severity, Code: found.code, Message: found.problem})
	}
	return issues
}

func validateFolder(c *config, in Folder) (_ sdk.Report[ValidateCommandOutput], all []FileIssue) {
	out := ValidateCommandOutput{
		SchemaVersion: schemaVersion, Directory: in.name(), Recursive: new(!in.TopLevel), Files: []CheckedFile{},
		Summary: &ValidateCommandOutputSummary{}, Okf: &ValidateCommandOutputOkf{},
	}
	s, unread := out.Summary, 0
	for _, e := range in.within(shelf) {
		issues, valid := c.judge(&e.Record, slices.Concat(e.Issues, c.checkTickets(&e.Record)))
		file := CheckedFile{Path: in.shown(e), ArtifactType: e.Type, Status: "valid"}
		switch {
		case !valid:
			file.Status, s.Invalid = "invalid", s.Invalid+1
		case e.skipReason != "":
			file.Status, s.SkippedUnknown, unread = "skipped", s.SkippedUnknown+1, unread+1
		case e.Type == record.Unknown:
			file.Status, s.SkippedUnknown = "skipped", s.SkippedUnknown+1
		default:
			s.Valid++
		}
		for _, issue := range issues {
			file.Issues, all = append(file.Issues, Issue(issue)), append(all, FileIssue{file.Path, Issue(issue)})
		}
		if e.Type != record.Unknown && e.Reserved(e.path) {
			out.Okf.Findings = append(out.Okf.Findings, FileIssue{file.Path, Issue{
				Severity: record.Error, Code: "okf-reserved-filename-collision", Message: "The names index.md and log.md are kept for pages that list records.",
			}})
		}
		out.Files = append(out.Files, file)
	}
	s.TotalFiles, s.Checked = len(out.Files), s.Valid+s.Invalid
	out.Okf.Conformant, out.Okf.ArtifactsChecked = out.Okf.Findings == nil, s.Checked
	out.Valid = s.Invalid == 0 && out.Okf.Conformant
	text := fmt.Sprintf("%s: valid: %d, invalid: %d, not records: %d", in.name(), s.Valid, s.Invalid, s.SkippedUnknown-unread)
	if unread > 0 {
		text += fmt.Sprintf(", not read: %d", unread)
	}
	return sdk.Report[ValidateCommandOutput]{Text: text, Data: out, Failed: !out.Valid}, append(all, out.Okf.Findings...)
}
