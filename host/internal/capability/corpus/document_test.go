package corpus

import (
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
