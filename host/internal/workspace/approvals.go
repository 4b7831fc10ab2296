package workspace

import (
	"context"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/capability/approval"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// Waiting returns what plugins have asked a person of the caller's tenant to approve, with the limitations that it owes.
func (w *Workspace) Waiting(ctx context.Context) (waiting []approval.Request, err error) {
	err = w.run(ctx, hostOperation{kind: "approval", name: "list_approvals", needs: identity.Approve,
		do: func(tx *store.Tx) (ids []string, err error) {
			waiting, err = approval.Waiting(ctx, tx)
			for i, r := range waiting {
				waiting[i].Summary, ids = w.Guard().Append(r.Summary), append(ids, r.ID)
			}
			return ids, err
		}})
	return waiting, err
}

// Approval returns the one with that ID among those that are Waiting.
func (w *Workspace) Approval(ctx context.Context, id string) (request approval.Request, err error) {
	err = w.run(ctx, hostOperation{kind: "approval", name: "get_approval", query: call.Query("id", id), needs: identity.Approve,
		do: func(tx *store.Tx) ([]string, error) {
			waiting, err := approval.Waiting(ctx, tx)
			if err != nil {
				return nil, err
			}
			request, err = approval.Find(waiting, id)
			request.Summary = w.Guard().Append(request.Summary)
			return []string{id}, err
		}})
	return request, err
}

// Approve records a person's yes to the waiting request with that ID, which is a digest of what they were shown.
func (w *Workspace) Approve(ctx context.Context, request approval.Request, person string) error {
	return w.run(ctx, hostOperation{kind: "approval", name: "approve", query: call.Query("id", request.ID), needs: identity.Approve, writes: true,
		do: func(tx *store.Tx) ([]string, error) {
			return []string{request.ID}, approval.Approve(ctx, tx, request.ID, person)
		}})
}
