package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/quote"
	"github.com/proviso-mcp/proviso/sdk"
)

type reviewRequest struct {
	engagement.Review
	Revision int
}

type reviewAnswer struct {
	ReviewID   string           `json:"reviewId"`
	ArtifactID string           `json:"artifactId"`
	Revision   int              `json:"revision"`
	Verdict    string           `json:"verdict"`
	Status     string           `json:"status"`
	ReviewedBy string           `json:"reviewedBy"`
	Basis      engagement.Basis `json:"basis"`
	Limitation string           `json:"limitation"`
	Next       string           `json:"next"`
}

var nextAfter = map[string]string{
	engagement.Pass: "Run sd_factcheck before presenting it.",
	engagement.Veto: "Apply the fixes with sd_artifact_write and this artifactId, then review the new revision.",
}

func review(call *sdk.Call, in reviewRequest) (reviewAnswer, error) {
	if _, err := engagement.OpenProject(call, in.ProjectID); err != nil {
		return reviewAnswer{}, err
	}
	state, err := engagement.Current(call, in.ProjectID, in.ArtifactID)
	if err != nil {
		return reviewAnswer{}, err
	}
	if err := state.CheckSeen(call, "revision", in.Revision); err != nil {
		return reviewAnswer{}, err
	}
	r := in.Review
	if r.ByWriter, err = isWriter(call, state.Revision); err == nil {
		err = checkIndependent(call, state.Revision, r.ByWriter)
	}
	if err != nil {
		return reviewAnswer{}, err
	}
	if r.ReviewerVerified = call.Principal != ""; r.ReviewerVerified {
		r.Reviewer = call.Principal
	}
	r.ID, r.RevisionID, r.MethodVersion, r.CreatedAt = engagement.NewID("rev"), state.ID, state.MethodVersion, engagement.Now()
	state.Reviews = append(state.Reviews, r)
	if state.Evidence, err = engagement.EvidenceByID(call, in.ProjectID, state.RestsOn()); err != nil {
		return reviewAnswer{}, err
	}
	if r.Checks, err = admit(call, r, state); err != nil {
		return reviewAnswer{}, err
	}
	if err := state.Recheck(call); err != nil {
		return reviewAnswer{}, err
	}
	return reviewAnswer{
		r.ID, r.ArtifactID, state.Number, r.Verdict, state.Status(), r.Byline(), engagement.BasisOf(state), state.Limitation, nextAfter[r.Verdict],
	}, engagement.Reviews.Put(call, r)
}

// admit returns an error unless the review can be recorded, and else the versions of the checks that ran.
func admit(call *sdk.Call, r engagement.Review, state engagement.State) (map[string]int, error) {
	if err := substantiated(r, state.Revision); err != nil {
		return nil, err
	}
	// Evidence that does not exist at all is the host's to refuse.
	for _, id := range state.Inactive(r.Cited()) {
		if e, found := state.Evidence[id]; found && r.Verdict == engagement.Pass {
			return nil, sdk.Invalid("rows", "The evidence %s was %s, and a pass cannot rest on it.", id, e.State)
		}
	}
	// A proposal goes into the report beside its evidence. A defect may well quote what was invented.
	for i, row := range r.Rows {
		for _, quotation := range quote.Quoted(row.Message) {
			said := slices.ContainsFunc(state.Statements(), func(s engagement.Statement) bool {
				return quote.Contains(strings.Join(textsOf(s.Node), "\n"), quotation)
			})
			if row.Kind == engagement.Proposal && len(strings.Fields(quotation)) > shortPhrase && !said && !quotable(state, state.RestsOn(), quotation) {
				return nil, sdk.Invalid(fmt.Sprintf("rows[%d].message", i),
					"rows[%d] quotes %q, which is in neither the cited evidence nor the artifact. Use exact words, or take the quotation marks away.", i, quotation)
			}
		}
	}
	rows, versions, err := runChecks(call, state, everyCheck)
	if err == nil && r.Verdict == engagement.Pass && len(rows) > 0 && rows[0].Blocking {
		err = sdk.Errorf("CHECK_FAILED", "Revision %d cannot pass. %s Call sd_critique for all that blocks it.", state.Number, objection(rows[0]))
	}
	return versions, err
}

// objection words a check's row as a sentence, however its message ends.
func objection(row engagement.Row) string {
	about := ""
	if row.NodeID != "" {
		about = fmt.Sprintf(" to node %q", row.NodeID)
	}
	return fmt.Sprintf("The check %s objects%s: %s", row.Check, about, engagement.Sentence(row.Message))
}

// substantiated returns an error unless the review has what its verdict needs.
func substantiated(r engagement.Review, of engagement.Revision) error {
	for i, row := range r.Rows {
		if row.NodeID != "" && !slices.ContainsFunc(of.Nodes, func(n sdk.Node) bool { return n.ID == row.NodeID }) {
			return sdk.Invalid(fmt.Sprintf("rows[%d].nodeId", i), "rows[%d].nodeId is %q, which is not a node of revision %d.", i, row.NodeID, of.Number)
		}
	}
	fixable := func(row engagement.Row) bool { return row.Kind == engagement.Defect && row.Fix != "" }
	grounded := func(row engagement.Row) bool { return row.Kind == engagement.Proposal && row.EvidenceID != "" }
	switch {
	case r.Verdict == engagement.Veto && !slices.ContainsFunc(r.Rows, fixable):
		return sdk.Invalid("rows", `A veto needs a row with rowKind "defect" and a fix.`)
	case r.Verdict == engagement.Pass && len(of.Failures) > 0:
		first := of.Failures[0]
		return sdk.Invalid("verdict", "Revision %d cannot pass while it has acceptance failures (%d). The first: %s %s %s Repair it with sd_artifact_write.",
			of.Number, len(of.Failures), first.Message, first.Field, first.Problem)
	case r.Verdict == engagement.Pass && !slices.ContainsFunc(r.Rows, grounded):
		return sdk.Invalid("rows", `A pass needs a row with rowKind "proposal" and the evidenceId that it rests on.`)
	}
	return nil
}

type reviewQuery struct {
	inArtifact
	engagement.PageRequest
}

type reviewList struct {
	Reviews []engagement.ShownReview `json:"reviews"`
	engagement.Paging
	Imported []engagement.ShownReview `json:"importedReviews,omitempty"`
}

func listReviews(call *sdk.Call, in reviewQuery) (out reviewList, err error) {
	if _, err := engagement.FindProject(call, in.ProjectID); err != nil {
		return out, err
	}
	query := sdk.Query{Scope: in.ProjectID, Where: engagement.Filter(map[string]string{"artifactId": in.ArtifactID})}
	reviews, paging, err := engagement.Page(call, engagement.Reviews, query, in.PageRequest)
	if err != nil {
		return out, err
	}
	out.Paging = paging
	if out.Reviews, err = engagement.ShowReviews(call, reviews); err != nil || in.Cursor != "" {
		return out, err
	}
	imported, err := engagement.ImportedReviews.All(call, query)
	if err != nil {
		return out, err
	}
	out.Imported, err = engagement.ShowReviews(call, imported)
	return out, err
}
