package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/spelling"
	"github.com/proviso-mcp/proviso/plugins/internal/transcript"
	"github.com/proviso-mcp/proviso/sdk"
)

// Better readers, or other options, may read a file that has not changed into turns with other ids.
// What was cited or retracted must outlive that.

// keepIDs lets a cited turn keep its id where the file is as it was, and the reading differs only in what is not
// speech or in naming the speaker. It returns the ids that were kept, by those that the turns would have had.
func (d *turnDiff) keepIDs(cited map[string]bool) map[string]string {
	kept := map[string]string{}
	d.gone = slices.DeleteFunc(d.gone, func(old engagement.Evidence) bool {
		if !cited[old.ID] {
			return false
		}
		for _, e := range d.around(old.Line) {
			if e.ID == e.Turn && isRereading(old, *e) {
				kept[e.ID], e.ID = old.ID, old.ID
				return true
			}
		}
		return false
	})
	d.added = slices.DeleteFunc(d.added, func(e *engagement.Evidence) bool {
		inherited := e.ID != e.Turn
		e.Turn = e.ID
		return inherited
	})
	return kept
}

// isRereading reports whether two records are one turn, as an earlier reader and the present one see it.
func isRereading(old, now engagement.Evidence) bool {
	const maxDropped = 40 // letters, enough for a footer
	label, _, _ := strings.Cut(old.Participant, " (")
	switch {
	case old.Line != now.Line:
		return false
	case old.Participant != "" && !transcript.IsUnknown(label) && !spelling.Same(old.Participant, now.Participant) &&
		!spelling.Same(anonymousIn(now.Source, old.Participant), now.Participant):
		return false
	case old.SourceHash != now.SourceHash:
		return old.Body == now.Body
	}
	was, is := lettersOf(old.Body), lettersOf(now.Body)
	return strings.Contains(was, is) && len(was)-len(is) <= maxDropped || similarity(pairsOf(old.Body), pairsOf(now.Body)) >= 0.9
}

// keepRetracted gives a tombstone's id to each new turn on the lines of a retracted one, for a source that is
// read in another way than before. Its bars would miss the turn if the speaker or the words differ now.
func (r *reader) keepRetracted(s *engagement.Source, records []engagement.Evidence) error {
	query := sdk.Query{Scope: s.ProjectID, Where: sdk.Where{"file": s.ID, "state": engagement.Retracted}}
	if n, err := Evidence.Count(r.call, query); err != nil || n == 0 {
		return err
	}
	stored, err := r.storedFrom(s.ID)
	var oldLines, newLines []int
	present := map[string]bool{}
	for _, e := range records {
		newLines, present[e.ID] = append(newLines, e.Line), true
	}
	var tombstones []engagement.Evidence
	for _, e := range stored {
		if column := records[0].Column; column != everyQuestion && isOutside(e, column) {
			continue
		}
		if e.Turn == e.ID && e.State != engagement.Superseded {
			oldLines = append(oldLines, e.Line)
		}
		if e.Turn == e.ID && e.State == engagement.Retracted && !present[e.ID] {
			tombstones = append(tombstones, e)
		}
	}
	slices.Sort(oldLines)
	slices.Sort(newLines)
	slices.SortFunc(tombstones, func(a, b engagement.Evidence) int { return cmp.Or(a.Line-b.Line, strings.Compare(a.ID, b.ID)) })
	for i, e := range records {
		// Of the tombstones that start before this turn ends, the last is the one that can reach it.
		n, _ := slices.BinarySearchFunc(tombstones, lineAfter(newLines, e.Line), func(t engagement.Evidence, line int) int { return t.Line - line })
		if _, known := stored[e.ID]; !known && !isContext(e.ID) && n > 0 && lineAfter(oldLines, tombstones[n-1].Line) > e.Line {
			keepID(s, e.ID, tombstones[n-1].ID)
			records[i].ID, records[i].Turn = tombstones[n-1].ID, tombstones[n-1].ID
		}
	}
	return err
}

// keepID has a turn go by an earlier id in every later reading of its source.
func keepID(s *engagement.Source, id, kept string) {
	if s.KeptIDs == nil {
		s.KeptIDs = map[string]string{}
	}
	s.KeptIDs[id] = kept
}

// lineAfter returns the first of some sorted lines that comes after line, or one beyond any file's end.
func lineAfter(lines []int, line int) int {
	if i, _ := slices.BinarySearch(lines, line+1); i < len(lines) {
		return lines[i]
	}
	return 1 << 30
}
