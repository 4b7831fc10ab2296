package confine

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnExclusionHidesWhatWasMeant(t *testing.T) {
	root := filepath.Join(t.TempDir(), "a [b]")
	for written, hidden := range map[string]string{
		`docs\secret.md`: "docs/secret.md", `.\docs\`: "docs/a.md", `docs\*.md`: "docs/a.md", `\docs\**\a.md`: "docs/x/a.md",
		`'docs\secret.md'`: "docs/secret.md", " secret.md ": "x/secret.md", `my\ notes.md`: "my notes.md",
		`app/\[id\]`: "app/[id]/a.md", `app\[id]\*.md`: "app/[id]/a.md", "plan [old].md": "plan [old].md",
		"docs/[!k]*": "docs/a.md", "[ab].md": "b.md", "Doe, Jo.md": "Doe, Jo.md", "a[,]b": "a,b", "a[~]1": "a~1",
		filepath.Join(root, "docs", "[x].md"): "docs/[x].md",
	} {
		for _, goos := range []string{"linux", "windows"} {
			globs, err := Exclusions(goos, root, written)
			if r := (Grant{Include: []string{"**"}, Exclude: globs}).rules(); err != nil || r.allows(hidden) || !r.allows("kept/k.md") {
				t.Errorf("%s on %s gave %q: %v", written, goos, globs, err)
			}
		}
	}
}

func TestAnExclusionThatWouldHideNothingIsRefused(t *testing.T) {
	for written, remedy := range map[string]string{
		`..\secret.md`: "inside the root", "~/p/secret.md": "from there", `Q:\p\secret.md`: "from there", `\\host\p`: "from there",
		"*.{key,pem}": "a glob for each", "a.md,b.md": "by itself", "a.md, b.md": "by itself", `PRIVAT~1\a.md`: "the long one",
		"[": "not a valid glob", "": "relative path",
	} {
		if globs, err := Exclusions("windows", t.TempDir(), written); !strings.Contains(fmt.Sprint(err), remedy) {
			t.Errorf("%s gave %q: %v", written, globs, err)
		}
	}
}

func TestASettingThatWouldMatchNothingIsRefused(t *testing.T) {
	for written, want := range map[string]string{
		`docs\*.md`: `as in "docs/*.md"`, `app\[id]`: "backslash", `C:\docs`: "from there", "*.{md,txt}": "a glob for each",
		`app/\[id\]/*.md`: "<nil>", "a,b/{{name}}/**": "<nil>",
	} {
		if err := CheckWritten(written); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", written, err)
		}
	}
}
