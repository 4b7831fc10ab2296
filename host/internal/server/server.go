// Package server speaks MCP for a workspace, on the official SDK.
package server

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/version"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
)

// Server serves one workspace at a time.
type Server struct {
	*mcp.Server
	key           signer
	observe       func(Outcome) // may be nil
	send          mcp.MethodHandler
	subscriptions subscriptions

	ws        atomic.Pointer[workspace.Workspace]
	replacing sync.Mutex
}

// New returns a server for what the workspace has mounted. Calls end when ctx does.
func New(ctx context.Context, ws *workspace.Workspace) *Server {
	s := &Server{key: newSigner()}
	s.ws.Store(ws)
	s.subscriptions = subscriptions{ctx: ctx, server: s, wake: make(chan struct{}, 1), byURI: map[string]*subscription{}}
	s.Server = mcp.NewServer(&mcp.Implementation{Name: ws.Config.ServerName, Version: version.Number()}, &mcp.ServerOptions{
		Instructions: ws.Guard().Append(ws.Instructions()),
		Capabilities: &mcp.ServerCapabilities{
			Tools: &mcp.ToolCapabilities{ListChanged: true}, Prompts: &mcp.PromptCapabilities{ListChanged: true},
			Resources:   &mcp.ResourceCapabilities{ListChanged: true, Subscribe: true},
			Completions: &mcp.CompletionCapabilities{}, Logging: &mcp.LoggingCapabilities{},
			Extensions: map[string]any{"io.modelcontextprotocol/ui": map[string][]string{"mimeTypes": {"text/html;profile=mcp-app"}}},
		},
		SubscribeHandler: s.subscriptions.add, UnsubscribeHandler: s.subscriptions.remove,
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { *c = uncached },
	})
	s.AddSendingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		s.send = next
		return next
	})
	connection := rand.Text()
	s.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(request context.Context, method string, r mcp.Request) (mcp.Result, error) {
			request, cancel := context.WithCancel(request)
			defer cancel()
			defer context.AfterFunc(ctx, cancel)()
			// A call ends with its connection: nothing else could take its reply, and limits count connections.
			brought := carried(request, r.GetExtra())
			defer context.AfterFunc(brought, cancel)()
			caller := identity.From(brought)
			caller.Connection = connection
			request = identity.With(request, caller)
			if result, err := s.handle(request, r); !errors.Is(err, errNotOurs) {
				return result, err
			}
			return next(request, method, r)
		}
	})
	return s
}

// Replace serves another workspace from now on, and tells the clients. Its caller
// closes the old one, which waits for the requests that are under way on it.
func (s *Server) Replace(ws *workspace.Workspace) (old *workspace.Workspace) {
	s.replacing.Lock()
	old = s.ws.Swap(ws)
	s.replacing.Unlock()
	s.listsChanged(client.Changes{Stale: abi.Stale{Tools: true, Prompts: true, Resources: true}})
	s.subscriptions.checkSoon()
	return old
}

// Close closes the workspace that is being served.
func (s *Server) Close() { s.ws.Load().Close() }

// surface is the server for the length of one request, in which its workspace stays open.
type surface struct {
	*Server
	ws *workspace.Workspace
}

func (s *Server) hold() (surface, error) {
	for {
		ws := s.ws.Load()
		if ws.Hold() {
			return surface{s, ws}, nil
		}
		if ws == s.ws.Load() {
			return surface{}, errors.New("the server is stopping")
		}
	}
}

// uncached replaces the SDK's default, which lets anyone cache a workspace's data.
var uncached = mcp.Cacheable{CacheScope: "private"}

var errNotOurs = errors.New("the SDK answers this request")

// handle answers from the workspace, because the SDK knows only what was registered
// ahead of time, and plugins, resources and the ledger change between requests.
func (s *Server) handle(ctx context.Context, request mcp.Request) (mcp.Result, error) {
	now, err := s.hold()
	if err != nil {
		return nil, err
	}
	defer now.ws.Release()
	switch r := request.(type) {
	case *mcp.ListToolsRequest:
		return now.listTools(), nil
	case *mcp.CallToolRequest:
		return now.observed(ctx, r)
	case *mcp.ListResourcesRequest:
		return now.listResources(ctx, r.Params)
	case *mcp.ListResourceTemplatesRequest:
		return now.listTemplates(), nil
	case *mcp.ReadResourceRequest:
		return now.readResource(ctx, r)
	case *mcp.ListPromptsRequest:
		return now.listPrompts(), nil
	case *mcp.GetPromptRequest:
		return now.getPrompt(ctx, r)
	case *mcp.CompleteRequest:
		return now.complete(ctx, r.Params)
	}
	return nil, errNotOurs
}
