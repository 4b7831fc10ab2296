package corpus

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
)

// The parser's memory grows with lines times nesting.
func TestAbsurdNestingIsReadFlatAndKeepsItsHeadings(t *testing.T) {
	var nested strings.Builder
	for depth := range 90 {
		nested.WriteString(strings.Repeat("  ", depth) + "- item\n")
	}
	for blankLines, flat := range map[int]bool{1: false, 50_000: true} {
		d := parse("a.md", "# One\n"+nested.String()+strings.Repeat("\n", blankLines)+"# Two\n")
		root, _ := d.tree()
		if got := root.FirstChild().NextSibling().Kind() != ast.KindList; got != flat || len(d.sections) != 2 {
			t.Errorf("with %d blank lines: flat is %v, and the sections are %v", blankLines, got, d.sections)
		}
	}
}

func TestLinksAreFoundInProseOnly(t *testing.T) {
	d := parse("a.md", "[a](a.md \"A\"), `[b](b.md)`, [`c`](<c d.md>), [e](https://example.com/e.md)\n\n    [f](f.md)\n\n[g]: g.md\n[h]: is prose\n")
	if got := d.structure(nil).Links; !slices.Equal(got, []string{"a.md", "c d.md", "g.md"}) {
		t.Errorf("got %q", got)
	}
}

func TestEveryFormatHasTheSameOutline(t *testing.T) {
	for name, source := range map[string]string{
		"a.md":   "---\nstatus: Accepted\n---\n# Fares\n\nSee [zones](b.rst).\n\n## Paying {#pay}\n\n```\n# code\n```\n",
		"a.mdx":  "---\nstatus: Accepted\n---\n# Fares\n\n<Note>See [zones](b.rst).</Note>\n\n## Paying\n\nimport A from 'a';\n",
		"a.rst":  "\n:Status: Accepted\n\nFares\n=====\nSee :doc:`zones <b>`.\n\nPaying\n------\n::\n\n  code\n  ----\n",
		"a.adoc": "\n\n\n= Fares\n:status: Accepted\nSee link:b.rst[zones].\n\n== Paying\n\n----\n= code\n----\n",
	} {
		found := parse(name, source).structure(nil)
		var parts []string
		for _, p := range found.Parts[1:] {
			parts = append(parts, fmt.Sprintf("%d %.6s %d", p.Level, p.Heading, p.Line))
		}
		got := fmt.Sprint(parts, found.FrontMatter, found.Links, found.Parts[1].Lines)
		if want := `[1 Fares 4 2 Paying 8] {"status":"Accepted"} [b.rst] [{6 See [zones](b.rst).}]`; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
