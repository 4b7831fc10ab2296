package httpapi

import (
	"net/http"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/capability/approval"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
)

// Request is a waiting request as a person or a script is shown it.
type Request struct {
	ID          string `json:"id"`
	Plugin      string `json:"plugin"`
	Summary     string `json:"summary"`
	RequestedAt string `json:"requestedAt"`
	ApprovedAt  string `json:"approvedAt,omitempty"`
}

// List is the requests that are waiting.
type List struct {
	Waiting []Request `json:"waiting"`
}

// ListOf leaves out what only the host needs.
func ListOf(waiting []approval.Request) List {
	list := List{Waiting: []Request{}}
	for _, r := range waiting {
		list.Waiting = append(list.Waiting, shown(r))
	}
	return list
}

func shown(r approval.Request) Request {
	return Request{r.ID, r.Plugin, r.Summary, r.RequestedAt, r.ApprovedAt}
}

func listApprovals(ws *workspace.Workspace, w http.ResponseWriter, r *http.Request) error {
	waiting, err := ws.Waiting(r.Context())
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, ListOf(waiting))
}

func showApproval(ws *workspace.Workspace, w http.ResponseWriter, r *http.Request) error {
	request, err := ws.Approval(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, shown(request))
}

func approve(ws *workspace.Workspace, w http.ResponseWriter, r *http.Request) error {
	err := ws.Approve(r.Context(), approval.Request{ID: r.PathValue("id")}, identity.From(r.Context()).Principal+", over HTTP")
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}
