package reference

import (
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"testing"
)

// `proviso claims verify` may learn only that a cited file exists, so the names after # are checked here.
func TestTheLedgerCitesTestsAndHeadingsThatExist(t *testing.T) {
	type entry struct {
		ID       string
		Evidence struct{ Tests, Docs []string }
	}
	var ledger struct{ Claims, Limitations []entry }
	source, err := fs.ReadFile(repo, "site/claims.json")
	if err == nil {
		err = json.Unmarshal(source, &ledger)
	}
	if err != nil || len(ledger.Claims) == 0 {
		t.Fatalf("the ledger has no claims: %v", err)
	}
	for _, claim := range ledger.Claims {
		if !slices.ContainsFunc(claim.Evidence.Tests, func(cited string) bool { return strings.Contains(cited, "_test.go#") }) {
			t.Errorf("%s names no test, as FILE_test.go#NAME", claim.ID)
		}
	}
	for _, e := range slices.Concat(ledger.Claims, ledger.Limitations) {
		for _, cited := range slices.Concat(e.Evidence.Tests, e.Evidence.Docs) {
			file, part, _ := strings.Cut(cited, "#")
			if err := find(file, part); err != nil {
				t.Errorf("%s: %v", e.ID, err)
			}
		}
	}
}
