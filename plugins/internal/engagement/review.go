package engagement

import (
	"strconv"

	"github.com/proviso-mcp/proviso/sdk"
)

// The verdicts of a review.
const (
	Pass = "pass"
	Veto = "veto"
)

// Review is a verdict on exactly one revision.
type Review struct {
	ID         string `json:"id"`
	ProjectID  string `json:"projectId"`
	ArtifactID string `json:"artifactId"`
	RevisionID string `json:"revisionId"`
	Verdict    string `json:"verdict"`
	Rows       []Row  `json:"rows"`
	Reviewer   string `json:"reviewer,omitempty"`
	// ReviewerVerified says that Reviewer is a token's principal, and not a name that they gave.
	ReviewerVerified bool `json:"reviewerVerified,omitempty"`
	// ByWriter says that the caller who reviewed it also wrote a revision of the artifact.
	ByWriter bool `json:"byWriter,omitempty"`
	// MethodVersion and Checks, by id, are the versions that judged it.
	MethodVersion int            `json:"methodVersion"`
	Checks        map[string]int `json:"checkVersions"`
	CreatedAt     string         `json:"createdAt"`
	// Imported marks one that came in a restored export. It is history, and decides nothing.
	Imported bool `json:"imported,omitempty"`
}

// Cited returns the ids of the evidence that the rows cite.
func (r Review) Cited() (ids []string) {
	for _, row := range r.Rows {
		if row.EvidenceID != "" {
			ids = append(ids, row.EvidenceID)
		}
	}
	return ids
}

// Byline completes "reviewed by", and claims no more than is known of the reviewer.
// A name that they gave is quoted, so that it cannot pass for a verified one.
func (r Review) Byline() string {
	name := strconv.Quote(r.Reviewer) + " (self-declared)"
	if r.ReviewerVerified {
		name = r.Reviewer + " (verified)"
	}
	switch {
	case r.ByWriter && r.Reviewer == "":
		return "its own writer"
	case r.ByWriter:
		return "its own writer, " + name
	case r.Reviewer == "":
		return "an unnamed reviewer"
	}
	return name
}

// noteAuthor sets ByWriter from the verified names, which are all that a review stored by 0.1.0 has.
func (r *Review) noteAuthor(author string) {
	r.ByWriter = r.ByWriter || r.ReviewerVerified && r.Reviewer == author
}

// ShownReview is a review with its [Review.Byline].
type ShownReview struct {
	Review
	ReviewedBy string `json:"reviewedBy"`
}

// ShowReviews gives each review its byline.
func ShowReviews(call *sdk.Call, reviews []Review) ([]ShownReview, error) {
	ids := make([]string, len(reviews))
	for i, r := range reviews {
		ids[i] = r.RevisionID
	}
	revisions, err := Revisions.GetAll(call, ids, "id", "author")
	authors := map[string]string{}
	for _, r := range revisions {
		authors[r.ID] = r.Author
	}
	shown := make([]ShownReview, len(reviews))
	for i, r := range reviews {
		r.noteAuthor(authors[r.RevisionID])
		shown[i] = ShownReview{r, r.Byline()}
	}
	return shown, err
}

// The kinds of row.
const (
	Defect   = "defect"
	Proposal = "proposal"
)

// Row is one point that a review or a check makes.
type Row struct {
	Kind       string `json:"rowKind"`
	Severity   string `json:"severity"`
	Message    string `json:"message"`
	NodeID     string `json:"nodeId,omitempty"`
	EvidenceID string `json:"evidenceId,omitempty"`
	Fix        string `json:"fix,omitempty"`
	Check      string `json:"check,omitempty"`
	Blocking   bool   `json:"blocking,omitempty"`
}
