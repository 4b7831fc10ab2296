package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func answer(t testing.TB, host *call.Host, tool, arguments string) *jsontree.Value {
	t.Helper()
	reply, err := host.CallTool(t.Context(), tool, []byte(arguments))
	hosttest.Must(t, err)
	return reply
}

func TestTheBookshopAnswersAQuestion(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	hosttest.Must(t, os.CopyFS(c.Root, os.DirFS(hosttest.Repo("examples", "bookshop"))))
	play(t, c, strings.ReplaceAll(`
call search_artifacts {"query": QUESTION}
want matches.0.id "0003-soft-delete-customer-data"
call find_decisions {"topic": QUESTION}
want matches.0.id "0003-soft-delete-customer-data"
call retrieve_grounding {"task": QUESTION}
want items.0.id "0003-soft-delete-customer-data"
call get_summary
want validation_status.ok true`, "QUESTION", `"What decisions has this repository recorded about data deletion?"`))
}

// writeRecords makes fictional decisions that each link to the first and to the one before.
func writeRecords(t testing.TB, root string, count int) {
	t.Helper()
	for n := 1; n <= count; n++ {
		hosttest.Write(t, root, fmt.Sprintf("adr/%04d-topic.md", n), fmt.Sprintf(
			"# %d. Topic\n\n## Status\n\nAccepted\n\n## Context\n\nSee [one](0001-topic.md) and [the last](%04d-topic.md).\n\n## Decision\n\n%s\n",
			n, max(1, n-1), strings.Repeat(fmt.Sprintf("Keep \"shelf%d\" in aisle%d.\n", n, n%40), 100)))
	}
}

func TestLongAnswersAreCutWhereItHurtsLeast(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	writeRecords(t, c.Root, 120)
	for n := range 600 {
		hosttest.Write(t, c.Root, fmt.Sprintf("notes/a-stray-page-of-markdown-%d.md", n), "Stray")
	}
	play(t, c, `
call get_summary
want artifacts.total 720
want truncated true
want health.score 58
call get_related {"id": "50", "depth": 5}
want incoming.*.id ["0051-topic"]
want neighborhood.0.hops 2
want truncated true
call retrieve_grounding {"task": "shelf", "budget": 4000}
want items.# 5
has items.4.excerpt Keep`)
	found := answer(t, hosttest.Open(t, c), "search_artifacts", `{"query": "shelf"}`)
	if size, kept := len(found.JSON()), len(found.GetList("matches")); size < 9000 || size > 10_000 || found.Get("omitted").Text != fmt.Sprint(120-kept) {
		t.Errorf("%d matches in %d characters, and %s omitted", kept, size, found.Get("omitted"))
	}
}

func TestDerivedValuesOutliveTheProcessAndSurviveDamage(t *testing.T) {
	c := probed(t)
	c.Derived = t.TempDir()
	hosttest.Write(t, c.Root, "a.md", "One")
	hosttest.Write(t, c.Root, "b.md", "Two")
	fresh := func(want string) {
		t.Helper()
		play(t, c, "call derive\nwant fresh "+want)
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
	c := probed(t)
	host, version, outside := hosttest.Open(t, c), "", t.TempDir()
	at := func(name string) string { return filepath.Join(c.Root, name) }
	expect := func(changed, removed string) {
		t.Helper()
		got := answer(t, host, "derive", fmt.Sprintf(`{"since": %q}`, version))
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

func BenchmarkDecisions(b *testing.B) {
	c := hosttest.Config(b.TempDir())
	writeRecords(b, c.Root, 5000)
	host := hosttest.Open(b, c)
	answer(b, host, "search_artifacts", `{"query": "shelf"}`)
	for _, asked := range [][2]string{
		{"search_artifacts", `{"query": "keep aisle%d"}`}, {"retrieve_grounding", `{"task": "Where is shelf%d kept?"}`},
		{"get_artifact", `{"id": %d}`}, {"get_related", `{"id": %d, "depth": 5}`},
	} {
		b.Run(asked[0], func(b *testing.B) {
			for n := 0; b.Loop(); n++ {
				answer(b, host, asked[0], fmt.Sprintf(asked[1], 1+n%40))
			}
		})
	}
}
