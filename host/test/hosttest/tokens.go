package hosttest

import (
	"path/filepath"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/server/auth"
)

// TokenFile is the path of a file of static tokens.
type TokenFile string

// NewTokenFile returns a scratch path, which Add creates.
func NewTokenFile(t *testing.T) TokenFile {
	return TokenFile(filepath.Join(t.TempDir(), "tokens.jsonl"))
}

// Add mints a token, and returns its secret.
func (f TokenFile) Add(t *testing.T, principal, tenant string, scopes ...identity.Scope) string {
	t.Helper()
	token := auth.Token{Principal: principal, Tenant: tenant, Scopes: scopes}
	secret, err := token.Mint()
	Must(t, err)
	Must(t, auth.EditTokens(string(f), func(all []auth.Token) ([]auth.Token, error) { return append(all, token), nil }))
	return secret
}

// Verifier accepts the file's tokens.
func (f TokenFile) Verifier(t *testing.T) auth.Verifier {
	t.Helper()
	file, err := auth.OpenFile(string(f))
	Must(t, err)
	return auth.Verifier{File: file}
}
