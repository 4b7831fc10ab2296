package main

import (
	"strings"

	"github.com/proviso-mcp/proviso/plugins/claims/internal/anchor"
	"github.com/proviso-mcp/proviso/sdk"
)

// anchorChecker looks for what citations name after #. It reads each file once.
type anchorChecker struct {
	call     *sdk.Call
	findings *Verification
	files    map[string]anchor.File
}

func (a *anchorChecker) check(id string, citations []string) {
	for _, cited := range citations {
		_, name, _ := strings.Cut(cited, "#")
		if name = strings.TrimSpace(name); name == "" || strings.Contains(cited, "://") {
			continue
		}
		path := fileOf(cited)
		if a.files[path] == nil {
			a.files[path] = a.read(path)
		}
		switch result := a.files[path](name); result.Verdict {
		case anchor.Missing:
			a.findings.add(failure, id, "cites %s, but %s.", cited, result.Reason)
		case anchor.Unknown:
			a.findings.add(warning, id, "cites %s, which was not verified: %s.", cited, result.Reason)
		case anchor.Found:
		}
	}
}

func (a *anchorChecker) read(path string) anchor.File {
	text, err := a.call.Files.Read(path)
	if err != nil {
		return anchor.Unreadable(err)
	}
	return anchor.Parse(path, text, func() (headings []string, _ error) {
		document, err := a.call.Corpus.ParseText(nil, text)
		for _, part := range document.Parts {
			if part.Level > 0 {
				headings = append(headings, part.Heading)
			}
		}
		return headings, err
	})
}
