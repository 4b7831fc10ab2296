package corpus

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// FuzzMarkdown holds that what is said of a document is in it, at the line given.
func FuzzMarkdown(f *testing.F) {
	for _, seed := range []string{
		"---\ntitle: T\ntags: [a, 1.0]\n---\n# T\n\nSee [a](b.md#c) and `[d](e)`.\n\n## Status\n\n- one\n\n  > two\n\n```go\nx\n```\n\n[f]: <g h> \"i\"\n",
		"+++\r\na = 2020-01-01\r\n+++\r\nTitle\r\n===\r\n#\u00A0Status <!-- c -->\r\n\ttext", "---\nnever closed\n#\n", "",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		request, _ := json.Marshal(abi.CorpusParseTextRequest{Text: string(data), Under: []string{"status"}})
		reply, err := new(Corpus).Funcs("").Call(t.Context(), "corpus_parse_text", request)
		if err != nil || !json.Valid(reply) {
			t.Fatalf("got %q, %v", reply, err)
		}
		d, next := parse("a.md", strings.ToValidUTF8(string(data), "?")), 1
		for _, s := range d.sections {
			if s.StartLine != next || s.EndLine < s.StartLine-1 {
				t.Fatalf("the sections %+v do not follow each other", d.sections)
			}
			next = s.EndLine + 1
		}
		if lines := len(slices.Collect(strings.Lines(d.text))); next != lines+1 {
			t.Fatalf("the sections %+v do not cover %d lines", d.sections, lines)
		}
		found := d.structure([]string{"status"})
		for _, link := range found.Links {
			if !strings.Contains(d.text, link) {
				t.Fatalf("it has no link to %q", link)
			}
		}
		for _, part := range found.Parts {
			for _, line := range part.Lines {
				if written := tidy(d.line(line.Line), 1<<20); line.Line < part.Line || len(written) < 2000 && !strings.Contains(written, strings.TrimSpace(line.Text)) {
					t.Fatalf("line %d is %q, not %q", line.Line, written, line.Text)
				}
			}
		}
	})
}

// FuzzFrontMatterValues holds that YAML and TOML become JSON that reads back.
func FuzzFrontMatterValues(f *testing.F) {
	for _, seed := range []string{"a: [1, TRUE, ~, 0x1F, .inf, 2020-01-01]\n? [b]\n: !!binary gA==", "a: &a 1\nb: *a", "a = {b = nan}\n[[c]]\nd = 1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, fence := range []string{"---", "+++"} {
			v, err := parseFrontMatter(fence + "\n" + source + "\n" + fence + "\n")
			if err != nil {
				continue
			}
			if again, err := jsontree.Parse(v.JSON()); err != nil && !errors.Is(err, jsontree.ErrTooLarge) || err == nil && again.String() != v.String() {
				t.Fatalf("%s reads back as %s, %v", v, again, err)
			}
		}
	})
}
