//go:build !wasm

package main_test

import (
	"fmt"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestClaimsReportEvidenceThatChangedAfterTheMeasurement(t *testing.T) {
	t.Parallel()
	r := hosttest.NewGitRepo(t, t.TempDir())
	measured := r.Commit("tests/a.txt", "1", "tests/b.txt", "1", "suite/c.txt", "1")
	const ledger = `{"measuredAgainst": {"sha": %q}, "limitations": [], "claims": [{"id": "C-01", "text": "It counts.",
		"limitation": "Only up to ten, and only on weekdays.", "evidence": {"tests": ["tests/a.txt:3", "tests/b.txt", "suite/"]}}]}`
	r.Commit("tests/a.txt", "2", "suite/c.txt", "2")
	for sha, want := range map[string]string{
		measured[:7]:               `want matches.0.changedEvidence ["tests/a.txt:3", "suite/"]`,
		r.Git("rev-parse", "HEAD"): "want matches.0.changedEvidence []",
		"0000000":                  "lacks . changedEvidence",
		"--output=x":               "lacks . changedEvidence",
	} {
		hosttest.Write(t, r.Dir, "site/claims.json", fmt.Sprintf(ledger, sha))
		hosttest.RunScript(t, hosttest.Config(r.Dir), `call get_capability {"id": "C-01"}`+"\n"+want)
	}
}
