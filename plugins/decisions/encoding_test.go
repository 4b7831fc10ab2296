//go:build !wasm

package main_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestARecordInAnotherEncodingIsNamedUntilItsEncodingIs(t *testing.T) {
	t.Parallel()
	const refunds, sections = "\x95\xD4\x8B\xE0", "\n## Context\n## Decision\n## Status\n" // 返金, in Shift-JIS
	r := hosttest.NewGitRepo(t, t.TempDir())
	r.Commit("0001-refunds.md", "# 1. "+refunds+sections+"Accepted", "0002-fares.md", "# 2. "+refunds+sections+"Proposed")
	r.Commit("0002-fares.md", "# 2. Fares"+sections+"Accepted")
	c := hosttest.Config(r.Dir)
	host := hosttest.Open(t, c)
	for _, call := range [][2]string{
		{"search_artifacts", `{"query": "返金"}`}, {"retrieve_grounding", `{"task": "fares"}`}, {"get_summary", `{}`},
		{"find_decisions", `{"topic": "fares"}`}, {"find_decisions", `{"path": "a.go"}`}, {"get_related", `{"id": "2"}`},
		{"get_artifact", `{"id": "7"}`},
	} {
		got := hosttest.Call(t, host, call[0], call[1])
		hosttest.Contains(t, got, `"skipped":[{"path":"0001-refunds.md"`, `"skipped_count":1`, "--set decisions.encoding=NAME")
	}
	hosttest.RunScript(t, c, `
call get_artifact {"id": "0001-refunds.md"}
want error "unreadable"
has note line 1 is not in the encoding UTF-8
call get_artifact {"id": "2"}
has provenance.status_history.0.status not read
call retrieve_grounding {"task": "fares", "budget": 600}
want items.*.path ["0002-fares.md"]
want skipped_count 1`)
	hosttest.Write(t, r.Dir, "0001-refunds.md", "# 1. Refunds"+sections+"Accepted")
	hosttest.Contains(t, hosttest.Call(t, host, "search_artifacts", `{"query": "refunds"}`), `"match_count":1`, "!skipped")

	r.Git("checkout", ".")
	hosttest.Set(t, &c, `decisions.encoding="shift_jis"`)
	hosttest.RunScript(t, c, `
call search_artifacts {"query": "返金"}
want matches.*.path ["0001-refunds.md"]
call get_artifact {"id": "2"}
want provenance.status_history.*.status ["Proposed", "Accepted"]`)
}
