package record

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/sdk"
)

// outline stands in for the host's parser, and takes each line at its word.
func outline(name, frontMatter, body string) sdk.Document {
	d := sdk.Document{Path: name + ".md", Bytes: len(body), Parts: []sdk.Part{{Line: 1}}}
	if d.FrontMatter = json.RawMessage(frontMatter); !json.Valid(d.FrontMatter) {
		d.FrontMatter, d.FrontMatterText, d.FrontMatterError = nil, frontMatter, "it is not YAML"
	}
	for i, line := range strings.Split(body, "\n") {
		text, last := strings.TrimLeft(line, "#"), &d.Parts[len(d.Parts)-1]
		if level := len(line) - len(text); level > 0 {
			d.Parts = append(d.Parts, sdk.Part{Heading: strings.TrimSpace(text), Level: min(level, 6), Line: i + 1})
		} else if code, fenced := strings.CutPrefix(line, "```"); fenced {
			last.Code = append(last.Code, code)
		} else if text = strings.TrimSpace(text); text != "" {
			last.Lines = append(last.Lines, sdk.Line{Line: i + 1, Text: text})
		}
	}
	return d
}

// FuzzRead holds that any document is a record with a name, whose issues are at its own lines.
func FuzzRead(f *testing.F) {
	f.Add("doc/adr/0004-cache", "null", "# 4. Cache\nDate: 2020-01-02\n## Status\nSuperseded by [ADR-0007](0007-x.md)\nAmends ADR 2\n## Context\na\n## Decision\nb")
	f.Add("decisions/adr-1", `{"schema_version":1,"id":"AB-0123456789AB","type":"decision","tags":["a"],"relationships":{"supersedes":["b"]}}`,
		"# T\n## Status\nAccepted\n## Applies To\nsrc/**\n## Code Constraints\n```"+`{"version":1,"rules":[{"id":"a","kind":"forbid_pattern"}]}`)
	f.Add("r", "\nstatus: [x\ntags: a, b", "# T\n| Status | done |\n## Problem\nx\n## Requirements\n[REQ-001] It MUST work.\n## Related Decisions\nADR-1")
	asJSON := func(text string) (json.RawMessage, error) { return json.RawMessage(text), nil }
	f.Fuzz(func(t *testing.T, name, frontMatter, body string) {
		if name == "" || strings.HasSuffix(name, "/") || !utf8.ValidString(name+"\n"+frontMatter+"\n"+body) {
			return // the host gives only text, and no dot-file
		}
		d, source := outline(name, frontMatter, body), Source{func() string { return body }, asJSON}
		for _, r := range []Record{Read(d, source), ReadAs(d, source, Decision)} {
			if r.ID() == "" || len(r.Number) > 1 && r.Number[0] == '0' || len(r.Missing) > r.Slots() {
				t.Fatalf("bad record %+v", r)
			}
			for _, issue := range r.Issues {
				if issue.Code == "" || issue.Line != nil && *issue.Line > strings.Count(body, "\n")+1 {
					t.Fatalf("bad issue %+v", issue)
				}
			}
		}
	})
}
