package capabilities_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestTheCorpusParsesAndRemembers(t *testing.T) {
	hosttest.RunScript(t, probeConfig(t), `
write a.md "---\nstatus: accepted\ndate: 2026-01-31\ntags: [x, 2]\n---\nTitle\n=====\n\nSee [the *other*](b.md#top).\n\n~~~\n# not a heading\n~~~\n## Next\n- one\n"
write b.md "---\n: [\n---\n"
call outline {"path": "a.md"}
want frontMatter {"status": "accepted", "date": "2026-01-31", "tags": ["x", 2]}
want parts.*.heading ["", "Title", "Next"]
want parts.*.line [1, 6, 14]
want parts.2.lines [{"line": 15, "text": "one"}]
want links ["b.md#top"]
call outline {"path": "b.md"}
has frontMatterError yaml

call derive
want fresh ["a.md", "b.md"]
call derive
want fresh null
want changed ["a.md", "b.md"]
save version version
write b.md "Changed"
call derive {"since": "${version}"}
want changed ["b.md"]
want fresh ["b.md"]`)
}

func TestDerivedValuesOutliveTheProcessAndSurviveDamage(t *testing.T) {
	c := probeConfig(t)
	c.Derived = t.TempDir()
	hosttest.Write(t, c.Root, "a.md", "One")
	hosttest.Write(t, c.Root, "b.md", "Two")
	fresh := func(want string) {
		t.Helper()
		hosttest.RunScript(t, c, "call derive\nwant fresh "+want)
	}
	fresh(`["a.md", "b.md"]`)
	hosttest.Write(t, c.Root, "b.md", "Changed")
	fresh(`["b.md"]`)

	files, _ := filepath.Glob(filepath.Join(c.Derived, "*"))
	data, err := os.ReadFile(files[0])
	hosttest.Must(t, err)
	hosttest.Must(t, os.WriteFile(files[0], []byte(strings.Replace(string(data), "true", "null", 1)), 0o600))
	fresh(`["a.md"]`)

	hosttest.Write(t, c.PluginPaths[0], "plugin.wasm", moduleWithASection(t, c.PluginPaths[0]))
	fresh(`["a.md", "b.md"]`)
}

// moduleWithASection returns a plugin's module with an empty custom section added.
func moduleWithASection(t *testing.T, dir string) string {
	t.Helper()
	module, err := os.ReadFile(filepath.Join(dir, "plugin.wasm"))
	hosttest.Must(t, err)
	return string(module) + "\x00\x02\x01x"
}

func TestEveryKindOfChangeIsSeenByTheNextCall(t *testing.T) {
	c := probeConfig(t)
	host, version, outside := hosttest.Open(t, c), "", t.TempDir()
	at := func(name string) string { return filepath.Join(c.Root, name) }
	expect := func(changed, removed string) {
		t.Helper()
		got := hosttest.MustCall(t, host, "derive", fmt.Sprintf(`{"since": %q}`, version))
		if version = got.GetString("version"); got.Get("changed").String() != changed || got.Get("removed").String() != removed {
			t.Fatalf("got %s, want %s changed and %s removed", got, changed, removed)
		}
	}
	expect("null", "null")
	for n := range 20 {
		hosttest.Write(t, c.Root, "new/deep/a.md", fmt.Sprint(n%2))
		expect(`["new/deep/a.md"]`, "null")
	}
	hosttest.Must(t, os.Rename(at("new"), at("moved")))
	expect(`["moved/deep/a.md"]`, `["new/deep/a.md"]`)
	hosttest.Write(t, outside, "b.md", "One")
	hosttest.Must(t, os.Link(filepath.Join(outside, "b.md"), at("b.md")))
	expect(`["b.md"]`, "null")
	hosttest.Write(t, outside, "b.md", "Two")
	expect(`["b.md"]`, "null")
	hosttest.Must(t, os.RemoveAll(at("moved")))
	expect("null", `["moved/deep/a.md"]`)
}

func TestAnEmptyCorpusIsNotedOnlyForAPluginThatWasNamed(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	unasked := hosttest.Open(t, c).EmptyNotes(t.Context())
	c.Plugins = []string{"decisions", "docs"}
	hosttest.Write(t, c.Root, "adr/0001-one.md", "# One")
	notes := hosttest.Open(t, c).EmptyNotes(t.Context())
	if unasked != nil || !slices.Equal(notes, []string{"docs: no file matches *.md, docs/**/*.md. Check --root and --docs."}) {
		t.Errorf("got %q, and unasked %q", notes, unasked)
	}
}
