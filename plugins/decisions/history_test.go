//go:build !wasm

package main_test

import (
	"fmt"
	"path/filepath"
	"strings"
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

func TestHistorySaysWhatACloneLacks(t *testing.T) {
	t.Parallel()
	r := hosttest.NewGitRepo(t, t.TempDir())
	const log = "# Decisions\n## ADR-1: Piers\nStatus: %s\n## ADR-2: Ramps\nStatus: Accepted\n"
	for _, status := range []string{"Draft", "Proposed", "Rejected"} {
		r.Commit("DECISIONS.md", fmt.Sprintf(log, status))
	}
	r.Git("config", "uploadpack.allowFilter", "true")
	for flag, want := range map[string]string{
		"--no-tags": `want provenance.status_history.*.status ["Draft", "Proposed", "Rejected"]
			lacks . history_note`,
		"--filter=blob:none": `has provenance.status_history.0.status not in this clone
			want provenance.status_history.1.status "Rejected"
			has provenance.status_history.1.note may be older`,
		"--depth=1": `has history_note shallow
			want provenance.first_committed null
			has provenance.status_history.0.note may be older`,
	} {
		clone := t.TempDir()
		r.Git("clone", flag, "file://"+filepath.ToSlash(r.Dir), clone)
		hosttest.RunScript(t, hosttest.Config(clone), "call get_artifact {\"id\": \"ADR-1\"}\n"+strings.ReplaceAll(want, "\t", ""))
	}
}
