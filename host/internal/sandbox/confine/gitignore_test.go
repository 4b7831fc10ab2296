package confine

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// walkIgnoring writes the files, and returns those of them that a walk finds.
func walkIgnoring(t testing.TB, files map[string]string) func() []string {
	dir := t.TempDir()
	for name, content := range files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	root, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { root.Close() })
	return func() (found []string) {
		entries, err := root.View(Grant{Include: []string{"**"}, Gitignore: true}).Walk(t.Context(), 100)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range entries {
			found = append(found, entry.Path)
		}
		return found
	}
}

func TestAnInnerIgnoreFileOverridesAnOuterOne(t *testing.T) {
	got := walkIgnoring(t, map[string]string{
		".gitignore": "\uFEFFbuild/\r\n# caf\xE9\n[[:digit:]].md\n\\#*\nend\\ \n", "a/.gitignore": "!build/\n/own",
		"build/x": "", "a/build/x": "", "b/build/x": "", "a/own": "", "a/build/own": "", "b/own": "", "1.md": "", "#a": "", "end": "",
	})()
	if want := []string{"a/build/own", "a/build/x", "b/own", "end"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestPatternsPastTheLimitsHideNothing(t *testing.T) {
	got := walkIgnoring(t, map[string]string{
		".gitignore":    "hidden\n" + strings.Repeat("*", maxIgnoreLineBytes) + "long\n[[:a]bcdefghi\n",
		"in/.gitignore": strings.Repeat("x\n", maxIgnoreBytes/2) + "late\n",
		"hidden":        "", "long": "", "abcdefghi": "", "in/late": "", "in/x": "",
	})()
	if want := []string{"abcdefghi", "in/late", "long"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// BenchmarkACostlyIgnoreFile has as many patterns as are read, which nearly match the longest name at each place.
func BenchmarkACostlyIgnoreFile(b *testing.B) {
	for name, pattern := range map[string]string{
		"stars":   strings.Repeat("*a", 250) + "[b]\n",
		"retries": "*" + strings.Repeat("a", 128) + "[b]\n",
		"classes": "*[" + strings.Repeat("[:digit:]", 50) + "]\n",
	} {
		b.Run(name, func(b *testing.B) {
			walk := walkIgnoring(b, map[string]string{".gitignore": strings.Repeat(pattern, 2000), strings.Repeat("a", 255): ""})
			for b.Loop() {
				walk()
			}
		})
	}
}
