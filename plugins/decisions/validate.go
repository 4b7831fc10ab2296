package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/sdk"
)

type validateRequest struct {
	Path, Corpus            string
	TopLevel, Sarif, Verify bool
}

type fileVerdict struct {
	versioned
	File     string         `json:"file"`
	Valid    bool           `json:"valid"`
	Errors   []record.Issue `json:"errors"`
	Warnings []record.Issue `json:"warnings"`
}

type folderVerdict struct {
	versioned
	Directory string `json:"directory"`
	Recursive bool   `json:"recursive"`
	Summary   struct {
		Total   int `json:"total_files"`
		Checked int `json:"checked"`
		Valid   int `json:"valid"`
		Invalid int `json:"invalid"`
		Skipped int `json:"skipped_unknown"`
	} `json:"summary"`
	Valid bool          `json:"valid"`
	Files []checkedFile `json:"files"`
	OKF   struct {
		Conformant bool      `json:"conformant"`
		Checked    int       `json:"artifacts_checked"`
		Findings   []pointed `json:"findings"`
	} `json:"okf"`
}

type checkedFile struct {
	Path   string         `json:"path"`
	Type   string         `json:"artifact_type"`
	Status string         `json:"status"`
	Issues []record.Issue `json:"issues"`
}

// pointed is an issue with its file.
type pointed struct {
	Path string `json:"path"`
	record.Issue
}

func validate(call *sdk.Call, in validateRequest) (report sdk.Report[reply], err error) {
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
	var issues []pointed
	if !oneFile {
		report, issues = validateFolder(c, folder{in.Path, in.TopLevel})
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

func validateFile(call *sdk.Call, c *config, in validateRequest) (report sdk.Report[reply], all []pointed, _ error) {
	s, _ := sdk.Settings[struct{ Encoding string }](call) // the host gives every corpus this setting, and has checked it
	text, err := call.Files.In("path").WithEncoding(s.Encoding).Read(".")
	if err != nil {
		return report, nil, err
	}
	document, err := call.Corpus.ParseText(record.Headings, text)
	if err != nil {
		return report, nil, err
	}
	document.Path = in.Path
	r := record.ReadAs(document, call.Corpus.ParseYAML, record.Requirement)
	issues := slices.Concat(r.Issues, c.checkTickets(&r))
	if in.Corpus != "" {
		issues = append(issues, linksOf(c, r, in)...)
	}
	out := fileVerdict{File: in.Path, Errors: []record.Issue{}, Warnings: []record.Issue{}}
	issues, out.Valid = c.judge(&r, issues)
	for _, issue := range issues {
		if all = append(all, pointed{in.Path, issue}); issue.Severity == record.Error {
			out.Errors = append(out.Errors, issue)
		} else {
			out.Warnings = append(out.Warnings, issue)
		}
	}
	verdict := fmt.Sprintf("%s: read as a %s, errors: %d, warnings: %d", in.Path, r.Type, len(out.Errors), len(out.Warnings))
	return sdk.Report[reply]{Text: verdict, Data: out, Failed: !out.Valid}, all, nil
}

// linksOf checks a record's declared relationships against a corpus, in which it need not be yet.
func linksOf(c *config, r record.Record, in validateRequest) (issues []record.Issue) {
	e, f := &entry{Record: r, path: strings.TrimPrefix(path.Clean(in.Path), path.Clean(in.Corpus)+"/")}, findings{config: c}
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

func validateFolder(c *config, in folder) (_ sdk.Report[reply], all []pointed) {
	out := folderVerdict{Directory: in.name(), Recursive: !in.TopLevel, Files: []checkedFile{}}
	s, unread := &out.Summary, 0
	for _, e := range in.within(shelf) {
		issues, valid := c.judge(&e.Record, slices.Concat(e.Issues, c.checkTickets(&e.Record)))
		file := checkedFile{in.shown(e), e.Type, "valid", issues}
		switch {
		case !valid:
			file.Status, s.Invalid = "invalid", s.Invalid+1
		case e.skipReason != "":
			file.Status, s.Skipped, unread = "skipped", s.Skipped+1, unread+1
		case e.Type == record.Unknown:
			file.Status, s.Skipped = "skipped", s.Skipped+1
		default:
			s.Valid++
		}
		for _, issue := range issues {
			all = append(all, pointed{file.Path, issue})
		}
		if e.Type != record.Unknown && record.Reserved(e.path) {
			out.OKF.Findings = append(out.OKF.Findings, pointed{file.Path, record.Issue{
				Severity: record.Error, Code: "okf-reserved-filename-collision", Message: "The names index.md and log.md are kept for pages that list records.",
			}})
		}
		out.Files = append(out.Files, file)
	}
	s.Total, s.Checked = len(out.Files), s.Valid+s.Invalid
	out.OKF.Conformant, out.OKF.Checked = out.OKF.Findings == nil, s.Checked
	out.Valid = s.Invalid == 0 && out.OKF.Conformant
	text := fmt.Sprintf("%s: valid: %d, invalid: %d, not records: %d", in.name(), s.Valid, s.Invalid, s.Skipped-unread)
	if unread > 0 {
		text += fmt.Sprintf(", not read: %d", unread)
	}
	return sdk.Report[reply]{Text: text, Data: out, Failed: !out.Valid}, append(all, out.OKF.Findings...)
}
