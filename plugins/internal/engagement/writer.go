package engagement

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/proviso-mcp/proviso/sdk"
)

// WriterOf returns what a revision records of its caller: a digest, which says nothing but who is the same.
func WriterOf(call *sdk.Call) string {
	sum := sha256.Sum256([]byte(call.Caller))
	return hex.EncodeToString(sum[:8])
}

// IsOwn reports whether the caller stored the revision, or is its author.
func (r Revision) IsOwn(call *sdk.Call) bool {
	return r.Writer == WriterOf(call) || r.Author != "" && r.Author == call.Principal
}

// CheckSeen refuses to rewrite or review an artifact whose newest revision, r, the caller may not have seen.
// named is the revision that they gave in the argument called field, or 0.
func (r Revision) CheckSeen(call *sdk.Call, field string, named int) error {
	const advice = " Nothing was stored. Read it with sd_artifact_get, then send this again with %s: %d."
	switch {
	case named == r.Number, named == 0 && (r.Number == 1 || r.IsOwn(call)):
		return nil
	case named != 0:
		return sdk.Errorf(sdk.CodeConflict, "%s is at revision %d, not %d."+advice,
			r.ArtifactID, r.Number, named, field, r.Number)
	case r.Writer == "":
		return sdk.Errorf(sdk.CodeConflict, "%s is at revision %d, and who wrote that was not recorded."+advice,
			r.ArtifactID, r.Number, field, r.Number)
	}
	return sdk.Errorf(sdk.CodeConflict, "%s is at revision %d, which another caller or an earlier session wrote."+advice,
		r.ArtifactID, r.Number, field, r.Number)
}
