package main

import "github.com/proviso-mcp/proviso/sdk"

// unread names the files that could not be read, so that no answer seems to cover them.
type unread struct {
	Skipped      []sdk.Skipped `json:"skipped,omitempty"`
	SkippedCount int           `json:"skipped_count,omitempty"`
}

// unread lists the first few, in about a tenth of the budget.
func (v visit) unread() unread {
	const maxListed, charactersEach = 5, 2000
	return unread{v.skipped[:min(len(v.skipped), maxListed, v.Budget/charactersEach)], len(v.skipped)}
}
