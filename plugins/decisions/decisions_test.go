//go:build !wasm

package main_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestTheBookshopAnswersAQuestion(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	hosttest.Must(t, os.CopyFS(c.Root, os.DirFS(hosttest.Repo("examples", "bookshop"))))
	hosttest.RunScript(t, c, strings.ReplaceAll(`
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
	hosttest.RunScript(t, c, `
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
	found := hosttest.MustCall(t, hosttest.Open(t, c), "search_artifacts", `{"query": "shelf"}`)
	if size, kept := len(found.JSON()), len(found.GetList("matches")); size < 9000 || size > 10_000 || found.Get("omitted").Text != fmt.Sprint(120-kept) {
		t.Errorf("%d matches in %d characters, and %s omitted", kept, size, found.Get("omitted"))
	}
}

func TestALargeFileIsNamedWhenNothingIsFound(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	for name, size := range map[string]int{"adr/0001-long.md": 1 << 20, "adr/0002-huge.md": 4 << 20} {
		hosttest.Write(t, c.Root, name, "# Needle\n\n"+strings.Repeat(" ", size))
	}
	got := hosttest.Call(t, hosttest.Open(t, c), "find_decisions", `{"topic": "needle"}`)
	hosttest.Contains(t, got, `"skipped_count":2`, "over 1 MiB is not read as a record", "--set decisions.maxFileMiB=5")
}

func BenchmarkDecisions(b *testing.B) {
	c := hosttest.Config(b.TempDir())
	writeRecords(b, c.Root, 5000)
	host := hosttest.Open(b, c)
	hosttest.MustCall(b, host, "search_artifacts", `{"query": "shelf"}`)
	for _, asked := range [][2]string{
		{"search_artifacts", `{"query": "keep aisle%d"}`}, {"retrieve_grounding", `{"task": "Where is shelf%d kept?"}`},
		{"get_artifact", `{"id": %d}`}, {"get_related", `{"id": %d, "depth": 5}`},
	} {
		b.Run(asked[0], func(b *testing.B) {
			for n := 0; b.Loop(); n++ {
				hosttest.MustCall(b, host, asked[0], fmt.Sprintf(asked[1], 1+n%40))
			}
		})
	}
}
