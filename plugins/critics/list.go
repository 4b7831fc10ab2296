package main

import (
	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

func listReviews(call *sdk.Call, in SdReviewListInput) (out SdReviewListOutput, err error) {
	if _, err := engagement.FindProject(call, in.ProjectID); err != nil {
		return out, err
	}
	query := sdk.Query{Scope: in.ProjectID, Where: engagement.Filter(map[string]string{"artifactId": in.ArtifactID})}
	page := engagement.PageRequest{Limit: in.Limit, Cursor: in.Cursor}
	reviews, paging, err := engagement.Page(call, engagement.Reviews, query, page)
	if err != nil {
		return out, err
	}
	out.Total, out.NextCursor = paging.Total, paging.NextCursor
	if out.Reviews, err = showReviews(call, reviews); err != nil || in.Cursor != "" {
		return out, err
	}
	imported, err := engagement.ImportedReviews.All(call, query)
	if err != nil {
		return out, err
	}
	out.ImportedReviews, err = showReviews(call, imported)
	return out, err
}

func showReviews(call *sdk.Call, reviews []engagement.Review) (out []ShownReview, _ error) {
	shown, err := engagement.ShowReviews(call, reviews)
	for _, r := range shown {
		out = append(out, reviewForOutput(r))
	}
	return out, err
}
