package call

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// mostStores is how many tenants' stores are open at once, beside the workspace's own.
const mostStores = 32

// tenants lends each tenant's store to its calls.
type tenants struct {
	options store.Options

	mu    sync.Mutex
	open  []*lent       // the longest unused first
	freed chan struct{} // closed, and replaced, when a store falls idle
}

type lent struct {
	*store.Store
	users int
}

// caller returns who is calling. Whoever started the process may have named a tenant to act for.
func (h *Host) caller(ctx context.Context) identity.Caller {
	caller := identity.From(ctx)
	if !caller.Remote && caller.Tenant == "" {
		caller.Tenant = h.Config.Tenant
	}
	return caller
}

// storeFor returns the caller's store, which is nil when the host is read-only, until release is called.
func (h *Host) storeFor(ctx context.Context) (_ *store.Store, release func(), err error) {
	tenant := h.caller(ctx).Tenant
	if h.store == nil || tenant == "" {
		return h.store, func() {}, nil
	}
	if err := h.tenants.checkFolder(); err != nil {
		return nil, nil, err
	}
	for {
		s, freed := h.tenants.borrow(tenant)
		if s != nil {
			return s.Store, func() { h.tenants.release(s) }, nil
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
	}
}

func newTenants(options store.Options) *tenants {
	options.Publish = func(string, string, []byte) error {
		return fault.New(fault.Denied, "A tenant's files are never written under the root.")
	}
	return &tenants{options: options, freed: make(chan struct{})}
}

// checkFolder covers the folders above a tenant's own, which is the only one that its store checks.
func (t *tenants) checkFolder() error {
	if !t.options.Untrusted || t.options.URL != "" {
		return nil
	}
	for _, dir := range []string{t.options.Dir, filepath.Join(t.options.Dir, "tenants")} {
		if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
			return fault.New(fault.Storage, "The state folder is a link or a special file, or holds one. Remove it, or pass --state DIR.")
		}
	}
	return nil
}

// borrow returns a tenant's store or, if every place is in use, something to wait for.
func (t *tenants) borrow(tenant string) (*lent, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var s *lent
	if i := slices.IndexFunc(t.open, func(s *lent) bool { return s.Tenant == tenant }); i >= 0 {
		s = t.open[i]
		t.open = slices.Delete(t.open, i, i+1)
	} else if len(t.open) < mostStores || t.closeIdle() {
		options := t.options
		options.Tenant = tenant
		s = &lent{Store: store.New(options)}
	} else {
		return nil, t.freed
	}
	s.users++
	t.open = append(t.open, s)
	return s, nil
}

func (t *tenants) closeIdle() bool {
	i := slices.IndexFunc(t.open, func(s *lent) bool { return s.users == 0 })
	if i >= 0 {
		t.open[i].Close()
		t.open = slices.Delete(t.open, i, i+1)
	}
	return i >= 0
}

func (t *tenants) release(s *lent) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if s.users--; s.users == 0 {
		close(t.freed)
		t.freed = make(chan struct{})
	}
}

func (t *tenants) close() {
	for _, s := range t.open {
		s.Close()
	}
}
