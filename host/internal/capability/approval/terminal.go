package approval

import (
	"context"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// Waiting returns the requests that no commit has used yet, oldest first.
// An approval that is not this user's own is left off.
func Waiting(ctx context.Context, tx *store.Tx) ([]Request, error) {
	waiting, err := store.List[Request](ctx, tx, requests)
	for i, r := range waiting {
		if !tx.Sealed(r.Seal, r.sealed()...) {
			waiting[i].ApprovedBy, waiting[i].ApprovedAt = "", ""
		}
		waiting[i].Seal = ""
	}
	return waiting, err
}

// Find returns the waiting request with an id.
func Find(waiting []Request, id string) (Request, error) {
	if i := slices.IndexFunc(waiting, func(r Request) bool { return r.ID == id }); i >= 0 {
		return waiting[i], nil
	}
	return Request{}, fault.Missing("approval", text.Clip(id, 100), "No request %.100q is waiting in this workspace: it was used, or what it was for has changed. Ask for it again.", id)
}

// Approve buffers a person's yes to a request, if it is still waiting.
func Approve(ctx context.Context, tx *store.Tx, id, person string) error {
	waiting, err := store.List[Request](ctx, tx, requests)
	if err != nil {
		return err
	}
	r, err := Find(waiting, id)
	if err != nil {
		return err
	}
	if r.Seal != "" && !tx.Sealed(r.Seal, r.sealed()...) {
		return fault.New(fault.Conflict, "This request was made by another user's Proviso or in another folder, which would not believe your approval. "+
			"Ask for it again, and approve it as the user who runs the server, with the same XDG_CONFIG_HOME.")
	}
	r.ApprovedBy, r.ApprovedAt = person, now()
	return keep(tx, r)
}
