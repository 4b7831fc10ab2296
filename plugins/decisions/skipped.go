package main

// unread names the files that could not be read, so that no answer seems to cover them.
// It lists the first few, in about a tenth of the budget.
func (v visit) unread() Caveats {
	const maxListed, charactersEach = 5, 2000
	listed := v.skipped[:min(len(v.skipped), maxListed, v.Budget/charactersEach)]
	return Caveats{Skipped: orNil(listed), SkippedCount: len(v.skipped)}
}
