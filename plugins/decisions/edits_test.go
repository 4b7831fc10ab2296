//go:build !wasm

package main_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const editedRecords = 6

func editedPath(n int) string { return fmt.Sprintf("adr/%04d-topic.md", n) }

func statedID(n int) string { return fmt.Sprintf("shelf-%d", n) }

// someRecord is a fictional record, or a stray page, that may state an id, and link to, replace or be replaced by any of the others.
func someRecord(random *rand.Rand, n int) string {
	link := func() string { return fmt.Sprintf("[another](%04d-topic.md)", 1+random.IntN(editedRecords)) }
	if random.IntN(8) == 0 {
		return "Notes on a shelf."
	}
	statuses := []string{"Accepted", "Proposed", "Superseded by " + link(), "Accepted\n\nSupersedes " + link()}
	ids := []string{"", "---\nid: " + statedID(n) + "\n---\n"}
	return ids[random.IntN(len(ids))] + fmt.Sprintf("# %d. Topic\n\n## Status\n\n%s\n\n## Context\n\nSee %s and %s.\n\n## Decision\n\nKeep a shelf.\n",
		n, statuses[random.IntN(len(statuses))], link(), link())
}

func TestAfterAnyEditsDecisionsAnswersAsANewServerWould(t *testing.T) {
	t.Parallel()
	c, random := hosttest.Config(t.TempDir()), rand.New(rand.NewPCG(1, 2))
	for n := 1; n <= editedRecords; n++ {
		hosttest.Write(t, c.Root, editedPath(n), someRecord(random, n))
	}
	running := hosttest.Open(t, c)
	for round := range 8 {
		for range 5 {
			hosttest.MustCall(t, running, "get_summary", "{}")
			if n := 1 + random.IntN(editedRecords); random.IntN(8) == 0 {
				hosttest.Must(t, os.RemoveAll(filepath.Join(c.Root, editedPath(n))))
			} else {
				hosttest.Write(t, c.Root, editedPath(n), someRecord(random, n))
			}
		}
		questions := [][2]string{{"get_summary", "{}"}, {"search_artifacts", `{"query": "shelf"}`}}
		for n := 1; n <= editedRecords; n++ {
			for _, id := range []string{fmt.Sprint(n), statedID(n)} {
				questions = append(questions, [2]string{"get_related", fmt.Sprintf(`{"id": %q, "depth": 2}`, id)})
			}
		}
		t.Run(fmt.Sprint(round), func(t *testing.T) {
			fresh := hosttest.Open(t, c)
			for _, q := range questions {
				got, want := hosttest.MustCall(t, running, q[0], q[1]).String(),
					hosttest.MustCall(t, fresh, q[0], q[1]).String()
				if got != want {
					t.Errorf("%s %s:\n got %s\nwant %s", q[0], q[1], got, want)
				}
			}
		})
	}
}
