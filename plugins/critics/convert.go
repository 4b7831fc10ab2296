package main

import "github.com/proviso-mcp/proviso/plugins/internal/engagement"

// Other plugins read reviews too, so the work is done in the types of package
// engagement. These functions convert to and from those of this plugin's contracts.

func rowsFromInput(rows []Row) []engagement.Row {
	out := make([]engagement.Row, len(rows))
	for i, r := range rows {
		out[i] = engagement.Row{
			Kind: r.RowKind, Severity: r.Severity, Message: r.Message, NodeID: r.NodeID, EvidenceID: r.EvidenceID,
			Fix: r.Fix, Check: r.Check, Blocking: orZero(r.Blocking),
		}
	}
	return out
}

func rowsForOutput(rows []engagement.Row) []Row {
	out := make([]Row, len(rows))
	for i, r := range rows {
		out[i] = Row{
			RowKind: r.Kind, Severity: r.Severity, Message: r.Message, NodeID: r.NodeID, EvidenceID: r.EvidenceID,
			Fix: r.Fix, Check: r.Check, Blocking: ifTrue(r.Blocking),
		}
	}
	return out
}

func reviewForOutput(r engagement.ShownReview) ShownReview {
	return ShownReview{
		ID: r.ID, ProjectID: r.ProjectID, ArtifactID: r.ArtifactID, RevisionID: r.RevisionID,
		Verdict: Verdict(r.Verdict), Rows: rowsForOutput(r.Rows), MethodVersion: r.MethodVersion, CheckVersions: r.Checks,
		Reviewer: r.Reviewer, ReviewerVerified: ifTrue(r.ReviewerVerified), ByWriter: ifTrue(r.ByWriter),
		ReviewedBy: r.ReviewedBy, CreatedAt: r.CreatedAt, Imported: ifTrue(r.Imported),
	}
}

// orZero reads an optional field.
func orZero[T any](field *T) (value T) {
	if field != nil {
		return *field
	}
	return value
}

// ifTrue sets an optional flag, which is left out when false.
func ifTrue(flag bool) *bool {
	if !flag {
		return nil
	}
	return &flag
}
