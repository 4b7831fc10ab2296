//go:build !wasm

package main_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestRecordsHaveTheirHistory(t *testing.T) {
	t.Parallel()
	r := hosttest.NewGitRepo(t, t.TempDir())
	const record = "# 1. Déjà vu\n## Status\n%s\n## Context\n## Decision\n"
	r.Commit("docs/0001-déjà vu.md", fmt.Sprintf(record, "Proposed"))
	r.Date = "2021-06-01T08:00:00+02:00"
	r.Commit("docs/0001-déjà vu.md", fmt.Sprintf(record, "Accepted"))
	r.Git("pack-refs", "--all")
	hosttest.Write(t, r.Dir, "docs/0002-new.md", fmt.Sprintf(record, "Accepted"))
	c := hosttest.Config(filepath.Join(r.Dir, "docs"))
	hosttest.RunScript(t, c, `
call get_artifact {"id": "1"}
has notice Stale
want provenance.first_committed "2020-01-01T12:00:00+00:00"
want provenance.last_author "Ada Example <ada@example.com>"
want provenance.status_history.*.status ["Proposed", "Accepted"]
call search_artifacts {"query": "deja"}
want matches.*.recency.last_committed ["2021-06-01T08:00:00+02:00", null]
want matches.*.recency.stale [true, null]`)

	host := hosttest.Open(t, c)
	hosttest.MustCall(t, host, "get_artifact", `{"id": "2"}`)
	r.Commit(".decided/config.yaml", "freshness: {stale_after_days: 100000}")
	if got := hosttest.MustCall(t, host, "get_artifact", `{"id": "2"}`); got.Get("notice") != nil || got.Get("provenance").GetString("last_committed") != r.Date {
		t.Errorf("after a commit: %s", got)
	}
}
