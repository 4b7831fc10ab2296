package server

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
)

const (
	maxSubscriptions = 256
	// The pause between checks is the longer of minPollInterval and restShare times what the last one took.
	minPollInterval = time.Second
	restShare       = 20
)

// subscriptions finds out when a resource changes by reading it again: after
// each write, and every so often, since a file or another process may change it too.
type subscriptions struct {
	ctx    context.Context
	server *Server
	start  sync.Once
	wake   chan struct{}

	mu    sync.Mutex
	byURI map[string]*subscription
}

type subscription struct {
	holders map[*mcp.ServerSession]holder
	digest  [sha256.Size]byte
}

type holder struct {
	caller identity.Caller
	times  int
}

func (s *subscriptions) add(ctx context.Context, r *mcp.SubscribeRequest) error {
	uri := r.Params.URI
	if owner, _ := s.server.ws.Load().Route(uri); owner == nil {
		return protocolError(fault.Missing("MCP resource", text.Clip(uri, 200), "No mounted plugin serves %.200q.", uri), "")
	}
	digest := s.read(ctx, uri)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byURI[uri] == nil {
		if len(s.byURI) == maxSubscriptions {
			return protocolError(fault.Limit("subscriptions", "At most %d resources can have subscribers.", maxSubscriptions), "")
		}
		s.byURI[uri] = &subscription{map[*mcp.ServerSession]holder{}, digest}
	}
	holders, times := s.byURI[uri].holders, 1
	if !initialized(r.Session) { // each of a newer client's listens ends by itself
		times += holders[r.Session].times
	}
	holders[r.Session] = holder{identity.From(ctx), times}
	s.start.Do(func() { go s.watch() })
	return nil
}

func (s *subscriptions) remove(_ context.Context, r *mcp.UnsubscribeRequest) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if held := s.byURI[r.Params.URI]; held != nil && held.holders[r.Session].times > 0 {
		h := held.holders[r.Session]
		held.holders[r.Session] = holder{h.caller, h.times - 1}
	}
	s.checkSoon()
	return nil
}

func (s *subscriptions) checkSoon() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *subscriptions) watch() {
	for pause := minPollInterval; ; {
		select {
		case <-s.ctx.Done():
			return
		case <-s.wake:
		case <-time.After(pause):
		}
		began := time.Now()
		for uri, caller := range s.held() {
			if s.differs(uri, s.read(identity.With(s.ctx, caller), uri)) && s.ctx.Err() == nil {
				_ = s.server.ResourceUpdated(s.ctx, &mcp.ResourceUpdatedNotificationParams{URI: uri})
			}
		}
		pause = max(minPollInterval, restShare*time.Since(began))
	}
}

// held returns the URIs that have a subscriber, each with one to read it as, and forgets the rest.
func (s *subscriptions) held() map[string]identity.Caller {
	connected := slices.Collect(s.server.Sessions())
	s.mu.Lock()
	defer s.mu.Unlock()
	readers := map[string]identity.Caller{}
	maps.DeleteFunc(s.byURI, func(uri string, held *subscription) bool {
		maps.DeleteFunc(held.holders, func(session *mcp.ServerSession, h holder) bool {
			return h.times == 0 || !slices.Contains(connected, session)
		})
		for _, h := range held.holders {
			readers[uri] = h.caller
		}
		return len(held.holders) == 0
	})
	return readers
}

// updated is a plugin's word for it, which is needed only where the host does not look.
func (s *subscriptions) updated(ctx context.Context, uri string) {
	if owner, _ := s.server.ws.Load().Route(uri); owner != nil && !owner.Repeatable() {
		_ = s.server.ResourceUpdated(ctx, &mcp.ResourceUpdatedNotificationParams{URI: uri})
	}
	s.checkSoon()
}

func (s *subscriptions) differs(uri string, digest [sha256.Size]byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	held := s.byURI[uri]
	if held == nil || held.digest == digest {
		return false
	}
	held.digest = digest
	return true
}

// read returns a digest of a resource. It is zero for one that cannot be read, or must not be read unasked.
func (s *subscriptions) read(ctx context.Context, uri string) (digest [sha256.Size]byte) {
	now, err := s.server.hold()
	if err != nil {
		return digest
	}
	defer now.ws.Release()
	if owner, _ := now.ws.Route(uri); owner == nil || !owner.Repeatable() {
		return digest
	}
	contents, err := now.ws.ReadResource(call.Unasked(ctx), client.Caller{}, uri)
	if err != nil {
		return digest
	}
	data, _ := json.Marshal(contents)
	return sha256.Sum256(data)
}
