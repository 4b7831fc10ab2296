package main

import (
	"slices"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// isWriter reports whether the caller wrote any revision of an artifact. Every
// one counts, or handing an artifact to someone else for one revision would do.
func isWriter(call *sdk.Call, newest engagement.Revision) (bool, error) {
	revisions, err := engagement.Revisions.All(call, sdk.Query{
		Scope: newest.ProjectID, Where: sdk.Where{"artifactId": newest.ArtifactID},
		Fields: []string{"author", "writer", "restored"},
	})
	return slices.ContainsFunc(revisions, func(r engagement.Revision) bool {
		if r.Restored {
			r.Writer = "" // to restore a revision is not to write it
		}
		return r.IsOwn(call)
	}), err
}

// checkIndependent refuses, if the operator asks for it, a review by anyone who may have written the artifact.
func checkIndependent(call *sdk.Call, newest engagement.Revision, byWriter bool) error {
	settings, err := sdk.Settings[Settings](call)
	switch {
	case err != nil, !settings.NoSelfReview:
		return err
	case call.Principal == "":
		return sdk.Errorf(sdk.CodeDenied, "This server forbids reviewing one's own artifact, so a review needs a caller with a verified token.")
	case byWriter:
		return sdk.Errorf(sdk.CodeDenied, "You wrote a revision of %s, and this server forbids reviewing one's own artifact. Someone else must review it.", newest.ArtifactID)
	case newest.Author == "" || newest.Restored:
		return sdk.Errorf(sdk.CodeDenied, "Revision %d of %s was restored, or written without a token, so it could be the reviewer's own. "+
			"Its author must write it again with sd_artifact_write, and someone else review that.", newest.Number, newest.ArtifactID)
	}
	return nil
}
