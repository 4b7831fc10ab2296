package auth

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
)

// File is a file of static tokens, which is read again when it changes.
// While it cannot be read it accepts nothing, since the edit may have been a revocation.
type File struct {
	path string

	mu     sync.Mutex
	read   os.FileInfo
	byHash map[string]Token
}

// OpenFile returns an error unless the file can be used now.
func OpenFile(path string) (*File, error) {
	f := &File{path: path}
	_, err := f.current()
	return f, err
}

func (f *File) current() (map[string]Token, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now, err := os.Stat(f.path)
	if err != nil {
		return nil, fmt.Errorf("reading the tokens: %w", err)
	}
	if os.SameFile(f.read, now) && f.read.ModTime().Equal(now.ModTime()) && f.read.Size() == now.Size() {
		return f.byHash, nil
	}
	tokens, err := ReadTokens(f.path)
	if err != nil {
		return nil, err
	}
	f.read, f.byHash = now, map[string]Token{}
	if time.Since(now.ModTime()) < 2*time.Second {
		f.read = nil // a file's time is too coarse to tell two quick edits apart
	}
	for _, t := range tokens {
		f.byHash[t.SHA256] = t
	}
	return f.byHash, nil
}

func (f *File) verify(secret string) (identity.Caller, error) {
	tokens, err := f.current()
	if err != nil {
		return identity.Caller{}, err
	}
	t, known := tokens[hash(secret)]
	switch {
	case !known:
		return identity.Caller{}, Invalid("the token is unknown or was revoked")
	case !t.Expires.IsZero() && time.Now().After(t.Expires):
		return identity.Caller{}, errExpired
	}
	return identity.Caller{Remote: true, Principal: t.Principal, Tenant: t.Tenant, Scopes: t.Scopes}, nil
}
