package configedit

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func merge(format, before string, args ...string) (string, error) {
	d, err := Parse(format, []byte(before))
	if err != nil {
		return "", err
	}
	err = d.Set([]string{"servers", "p"}, String("command", "/bin/p"), List("args", args))
	return d.String(), err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// cases returns the files of testdata/FORMAT.txtar, which come in pairs: a document, and the merged one or a refusal.
func cases(t *testing.T, format string) []txtar.File {
	archive, err := txtar.ParseFile(filepath.Join("testdata", strings.ToLower(format)+".txtar"))
	must(t, err)
	return archive.Files
}

func TestMerging(t *testing.T) {
	savings := map[string]func(string) string{
		"plain": func(s string) string { return s },
		"BOM and CRLF": func(s string) string {
			return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n")
		},
	}
	for format := range formats {
		for files := cases(t, format); len(files) > 0; files = files[2:] {
			for how, saved := range savings {
				before, want := string(files[0].Data), string(files[1].Data)
				if before == "" && how != "plain" {
					continue
				}
				t.Run(format+"/"+files[0].Name+"/"+how, func(t *testing.T) {
					got, err := merge(format, saved(before), "serve")
					if files[1].Name == "refused" {
						if !strings.Contains(fmt.Sprint(err), strings.TrimSpace(want)) {
							t.Fatalf("want a refusal with %q, got %v and\n%s", want, err, got)
						}
						return
					}
					if err != nil || got != saved(want) {
						t.Fatalf("%v; got\n%s\nwant\n%s", err, got, want)
					}
					if again, err := merge(format, got, "serve"); err != nil || again != got {
						t.Fatalf("a second merge gave %v and\n%s", err, again)
					}
				})
			}
		}
	}
}

// TestDamagedDocuments holds that whatever the text, a first merge refuses or only adds bytes.
func TestDamagedDocuments(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	replaced := regexp.MustCompile(`command|args|null|(?m:^servers:[ \t]*\S)`)
	pieces := []string{"", "\n", "\r", " ", "\t", "#", "//", "/*", ",", "{", "}", "[", "]", `"`, ":", "- ", "\u2028", "&a ", "---\n"}
	for _, format := range []string{"JSON", "TOML", "YAML"} {
		files, merged := cases(t, format), 0
		for range 3000 {
			before := string(files[random.IntN(len(files))].Data)
			at := random.IntN(len(before) + 1)
			before = before[:at] + pieces[random.IntN(len(pieces))] + before[min(len(before), at+random.IntN(3)):]
			after, err := merge(format, before, "serve")
			if err != nil || replaced.MatchString(before) {
				continue
			}
			if merged++; !holdsInOrder(after, before) {
				t.Fatalf("%s: %q became %q", format, before, after)
			}
		}
		if merged < 100 {
			t.Errorf("%s: only %d documents were merged", format, merged)
		}
	}
}

func holdsInOrder(text, part string) bool {
	for _, r := range part {
		var found bool
		if _, text, found = strings.Cut(text, string(r)); !found {
			return false
		}
	}
	return true
}

func TestAnyArgumentStaysText(t *testing.T) {
	for format := range formats {
		first, err := merge(format, "", `C:\Users\Zoë "Z"\a&b`, "x: y # z // /* ", "]\n[evil]", "日本語 🚋")
		must(t, err)
		second, err := merge(format, first, "serve")
		if want, _ := merge(format, "", "serve"); err != nil || second != want {
			t.Errorf("%s: %v, and\n%s", format, err, second)
		}
	}
}

func TestWhatCannotBeReadIsRefused(t *testing.T) {
	for format := range formats {
		deep := map[string]string{"JSON": `{/*"*/"a\"": // "` + "\n", "TOML": "a = ", "YAML": "a: "}[format] + strings.Repeat(`["]",`, 1<<22)
		for _, text := range []string{"\xff\xfe{\x00}\x00", "# caf\xe9", deep} {
			if _, err := Parse(format, []byte(text)); err == nil {
				t.Errorf("%s read %.20q", format, text)
			}
		}
	}
}

func TestWritingKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs links and modes")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	must(t, os.Symlink("target", link))
	if _, err := Read(link); !strings.Contains(fmt.Sprint(err), "link to nothing") {
		t.Errorf("a broken link gave %v", err)
	}
	must(t, os.WriteFile(target, []byte("old"), 0o600))
	must(t, os.Chmod(target, 0o664))
	stale, err := Read(link)
	must(t, err)
	must(t, stale.Write("new"))
	if err := stale.Write("newer"); !strings.Contains(fmt.Sprint(err), "another program") {
		t.Errorf("writing over a change gave %v", err)
	}
	now, err := Read(target)
	_, isLink := os.Readlink(link)
	if left, _ := os.ReadDir(dir); err != nil || isLink != nil || string(now.Data) != "new" || now.mode != 0o664 || len(left) != 2 {
		t.Errorf("%v, %v: %+v beside %v", err, isLink, now, left)
	}
	must(t, os.Chmod(target, 0o444))
	if locked, _ := Read(link); locked.Write("newest") == nil {
		t.Error("a read-only file was replaced")
	}
}
