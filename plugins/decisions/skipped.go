package main

import (
	"fmt"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
)

const unreadable = "unreadable-artifact"

func (l *library) skip(path, reason string) {
	l.put(path, record.Unreadable(path, unreadable, reason)).skipReason = reason
}

// whyUnread is "" for a file that was read for the records that it may hold.
func (e *entry) whyUnread() string {
	if len(e.Issues) > 0 && e.Issues[0].Code == record.Oversize {
		return "It is searched as a page, but a file over 1 MiB is not read as a record. Split it."
	}
	return e.skipReason
}

// unopened counts the files whose words were not indexed.
func (l *library) unopened() int {
	return len(keep(l.entries, func(e *entry) bool { return e.skipReason != "" }))
}

// unread names the files that could not be read, so that no answer seems to cover them.
// It lists the first few, in about a tenth of the budget.
func (v visit) unread() Caveats {
	const maxListed, charactersEach = 5, 2000
	listed := v.skipped[:min(len(v.skipped), maxListed, v.Budget/charactersEach)]
	return Caveats{Skipped: orNil(listed), SkippedCount: len(v.skipped)}
}

// withUnsearched adds, to a note that something was not found, where nobody looked.
func (v visit) withUnsearched(note string) string {
	const maxNamed, minBudget = 3, 2000
	if len(v.skipped) > 0 {
		note += " The skipped files were not searched for records."
	}
	if v.Budget < minBudget {
		return note
	}
	note += " Dot-folders and dependency folders are not read by default; see --decisions and --decisions-exclude."
	listing, _ := v.Corpus.List("", 1) // the note holds without it
	var places []string
	for _, place := range listing.Omitted[:min(len(listing.Omitted), maxNamed)] {
		places = append(places, fmt.Sprintf("%.100s (%s)", place.Path, strings.TrimSuffix(place.Reason, ".")))
	}
	if more := len(listing.Omitted) - len(places); more > 0 {
		places = append(places, fmt.Sprintf("and %d more", more))
	}
	if places != nil {
		note += " Passed over: " + strings.Join(places, ", ") + ". To read such a folder, pass it as --root."
	}
	return note
}
