package layout

import (
	"slices"
	"testing"
)

func TestAPathGivesItsEdition(t *testing.T) {
	for name, want := range map[string]Edition{
		"README_zh-CN.md":                  {"readme", "zh-cn", "", "README_zh-CN.md", 0},
		"docs/fix-it.md":                   {"fix-it", "", "", "", 1},
		"docs/2024/go/a.md":                {"2024/go/a", "", "", "", 3},
		"content/stops/a.it.md":            {"stops/a", "it", "", "content/stops/a.it.md", 2},
		"content.fr/a.md":                  {"a", "fr", "", "content.fr", 1},
		"docs/pt_BR/v2.x/stops/a.rst":      {"stops/a", "pt-br", "2.x", "docs/pt_BR/v2.x", 2},
		"docs/latest/a.md":                 {"a", "", "", "docs/latest", 1},
		"docs/modules/ROOT/pages/fee.adoc": {"fee", "", "", "", 1},
	} {
		if got := EditionOf(name); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestVersionsSortNewestFirst(t *testing.T) {
	got := slices.SortedFunc(slices.Values([]string{"1.9", "1.10", "", "2.x", "2.1", "1.9.3"}), CompareVersions)
	if want := []string{"", "2.x", "2.1", "1.10", "1.9", "1.9.3"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
