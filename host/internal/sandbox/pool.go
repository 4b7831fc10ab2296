package sandbox

import (
	"slices"
	"sync"
)

const (
	// maxIdle is how many instances of a module wait for a call, whatever the number of tenants.
	maxIdle = 16
	// largeInstanceBytes is the memory above which only one of them is kept: it may hold a model that is costly to build again.
	largeInstanceBytes = 64 << 20
)

// pool holds idle instances. Each has seen one tenant's calls, and serves no other's.
type pool struct {
	size int
	mu   sync.Mutex
	idle []*instance // the longest idle first
}

// take returns nil if the tenant has no idle instance.
func (p *pool) take(tenant string) *instance {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, in := range slices.Backward(p.idle) {
		if in.tenant == tenant {
			p.idle = slices.Delete(p.idle, i, i+1)
			return in
		}
	}
	return nil
}

// keep makes room, if it must, by discarding the other large instance or the one that has been idle longest.
func (p *pool) keep(in *instance) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.IndexFunc(p.idle, large); large(in) && i >= 0 {
		p.discard(i)
	} else if len(p.idle) == p.size {
		p.discard(0)
	}
	p.idle = append(p.idle, in)
}

func large(in *instance) bool {
	return len(in.memory.data)+len(in.blocks.memory.data) > largeInstanceBytes
}

func (p *pool) discard(i int) {
	p.idle[i].close()
	p.idle = slices.Delete(p.idle, i, i+1)
}

func (p *pool) drain() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.idle) > 0 {
		p.discard(0)
	}
}
