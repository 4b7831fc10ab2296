package server

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/capability/client"
)

// changed passes on what a plugin says that its call has changed.
func (s surface) changed(ctx context.Context, changes client.Changes) {
	// A hosted module keeps its first description, since every tenant is shown the same one.
	if !s.ws.Config.Hosted && (changes.Tools || changes.Prompts || changes.Resources) {
		s.describe(ctx, changes.Plugin)
	}
	s.listsChanged(changes)
	for _, uri := range changes.URIs {
		if owner, _ := s.ws.Route(uri); owner != nil && owner.Name == changes.Plugin {
			s.subscriptions.updated(ctx, uri)
		}
	}
}

// describe serves what a module that describes itself offers now. If that cannot be, it goes on as it was.
func (s *Server) describe(ctx context.Context, plugin string) {
	s.replacing.Lock()
	defer s.replacing.Unlock()
	ws := s.ws.Load()
	if described, err := ws.Describe(ctx, plugin); err != nil {
		ws.Log.Printf("%v", err)
	} else {
		s.ws.Store(described)
	}
}

// listsChanged tells every older client, and each newer one that listens.
// The SDK would tell the older ones only of lists that it keeps itself.
func (s *Server) listsChanged(changes client.Changes) {
	ctx := s.subscriptions.ctx // with a request's own, the SDK would look for its id in every session
	for session := range s.Sessions() {
		if changes.Tools {
			notify(ctx, s, session, "notifications/tools/list_changed", &mcp.ToolListChangedParams{}, session.NotifyToolListChanged)
		}
		if changes.Prompts {
			notify(ctx, s, session, "notifications/prompts/list_changed", &mcp.PromptListChangedParams{}, session.NotifyPromptListChanged)
		}
		if changes.Resources {
			notify(ctx, s, session, "notifications/resources/list_changed", &mcp.ResourceListChangedParams{}, session.NotifyResourceListChanged)
		}
	}
}

func notify[P mcp.Params](ctx context.Context, s *Server, session *mcp.ServerSession, method string, params P, toListeners func(context.Context, P) error) {
	if initialized(session) {
		_, _ = s.send(ctx, method, &mcp.ServerRequest[P]{Session: session, Params: params})
	} else {
		_ = toListeners(ctx, params)
	}
}

// initialized reports whether a session is an older client's, which began with a handshake.
func initialized(session *mcp.ServerSession) bool {
	params := session.InitializeParams()
	return params != nil && params.ProtocolVersion < sinceStateless
}
