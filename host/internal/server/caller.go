package server

import (
	"context"
	"fmt"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
)

const contextKey = "context"

// owner names whom a session or a request state belongs to.
func owner(c identity.Caller) string { return fmt.Sprintf("%q %q", c.Tenant, c.Principal) }

// carrying hands each request's own context to the SDK. A session's handlers get that of the request
// which began it, so the SDK's token info is the only way through. It also binds the session to its owner.
func carrying(next http.Handler) http.Handler {
	next = auth.RequireBearerToken(func(ctx context.Context, _ string, _ *http.Request) (*auth.TokenInfo, error) {
		return &auth.TokenInfo{UserID: owner(identity.From(ctx)), Extra: map[string]any{contextKey: ctx}}, nil
	}, &auth.RequireBearerTokenOptions{AllowMissingExpiration: true})(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer checked")
		r.Header.Set("Accept", "application/json, text/event-stream") // the SDK wants both, whichever it sends
		next.ServeHTTP(w, r)
	})
}

// carried returns the context of the HTTP request that brought a message, or else ctx.
func carried(ctx context.Context, extra *mcp.RequestExtra) context.Context {
	if extra == nil || extra.TokenInfo == nil {
		return ctx
	}
	return extra.TokenInfo.Extra[contextKey].(context.Context)
}
