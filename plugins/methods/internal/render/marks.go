package render

import (
	"fmt"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
)

// The marks of a finding, and of an artifact. Those of evidence are with the citations.
const (
	onlyUnverified = "unverified evidence only"
	selfReviewed   = "self-reviewed"
)

// lastReview is for a format that does not list the reviews.
func (a Artifact) lastReview() string {
	if len(a.Reviews) == 0 {
		return ""
	}
	r := a.Reviews[len(a.Reviews)-1]
	if r.Imported {
		return join(r.Verdict, r.byline(), importedNote)
	}
	return join(r.Verdict, r.byline())
}

func (a Artifact) passedByWriter() bool {
	return a.Status == final.name && len(a.Reviews) > 0 && a.Reviews[len(a.Reviews)-1].ByWriter
}

// marks returns what stands beside an artifact's status in a list of contents.
func (a Artifact) marks() (marks []string) {
	if b := a.Basis; b.OnlyUnverified > 0 {
		marks = append(marks, fmt.Sprintf("%d of %d %s", b.OnlyUnverified, b.Findings, unverified))
	}
	if a.Basis.SourceChanged > 0 {
		marks = append(marks, sourceChanged)
	}
	if a.passedByWriter() {
		marks = append(marks, selfReviewed)
	}
	return marks
}

// basisHeading heads the sentences of a basis.
func basisHeading(b engagement.Basis) string {
	if b.NothingVerified() {
		return engagement.NothingVerified
	}
	return "What the findings rest on"
}

func (p Project) people() string {
	switch {
	case p.Named() == 0:
		return ""
	case p.UnverifiedParticipants == 0:
		return fmt.Sprint(p.Participants)
	case p.Participants == 0:
		return fmt.Sprintf("%d unverified", p.UnverifiedParticipants)
	}
	return fmt.Sprintf("%d, and %d unverified", p.Participants, p.UnverifiedParticipants)
}

// reach says how many people are behind a finding, out of those whom the project's source files name.
func reach(h engagement.Headcount, of int) string {
	share := fmt.Sprintf("%d of %s", h.Participants, engagement.Counted(of, "participant"))
	switch {
	case h.Participants == 0 && h.UnverifiedParticipants > 0:
		return engagement.Counted(h.UnverifiedParticipants, "unverified participant")
	case h.UnverifiedParticipants > 0:
		return fmt.Sprintf("%s, and %d unverified", share, h.UnverifiedParticipants)
	case of == 0:
		return ""
	}
	return share
}

// mark returns what a reader must know of a finding's evidence as a whole, or "".
func (f *finding) mark() string {
	if f.Support.OnlyUnverified {
		return onlyUnverified
	}
	return ""
}
