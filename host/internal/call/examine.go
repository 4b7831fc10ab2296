package call

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// Health is how a plugin would fare if it were called now.
type Health struct {
	// Err says why its module cannot run, or how it differs from the manifest.
	Err error
	// Documents counts the files in its corpus.
	Documents int
	// Missing lists the files and roots that it was granted by name and that do not exist.
	Missing []string
	// Unready says why its browser or an adapter could not be used.
	Unready []string
}

// Examine compiles a mounted plugin, which warms the cache, and looks at what it was granted.
func (h *Host) Examine(ctx context.Context, name string) Health {
	p := h.plugins[name]
	health := Health{Err: h.checkModule(ctx, p)}
	const mostCounted = 1_000_000
	documents, _ := h.root.View(p.Granted.Corpus).Walk(ctx, mostCounted)
	health.Documents = len(documents)
	for _, glob := range p.Granted.Read {
		if _, err := p.files.Read.Stat(glob); confine.Literal(glob) == glob && fault.Is(err, fault.NotFound) {
			health.Missing = append(health.Missing, glob)
		}
	}
	for _, root := range p.Granted.Roots {
		if _, err := os.Stat(root.Dir); root.Dir != "" && err != nil {
			health.Missing = append(health.Missing, root.Dir)
		}
	}
	slices.Sort(health.Missing)
	if found := browser.Find(p.Granted.Chromium); p.Granted.Browser && !found.Ready {
		health.Unready = append(health.Unready, found.Advice())
	}
	if err := p.reach.packages.Check(); p.Granted.Browser && err != nil {
		health.Unready = append(health.Unready, err.Error())
	}
	for _, program := range p.Granted.Adapters {
		if program == nil {
			continue
		}
		if _, err := exec.LookPath(program[0]); err != nil {
			health.Unready = append(health.Unready, fmt.Sprintf("The adapter %s is not an executable file.", program[0]))
		}
	}
	slices.Sort(health.Unready)
	return health
}

// ExamineLedger returns how many claims the ledger holds, or why it cannot be read.
func (h *Host) ExamineLedger() (claims int, err error) {
	now := h.ledger.Now()
	return now.Claims(), now.Err
}

// ExamineAudit returns an error if there is an audit log, and it cannot be opened.
func (h *Host) ExamineAudit() error { return h.audit.Ready() }

// ExamineStore returns an error if the store exists and cannot be used, or holds records that cannot be migrated.
func (h *Host) ExamineStore(ctx context.Context) error {
	if h.store == nil {
		return nil
	}
	return cmp.Or(h.store.Recover(ctx), h.Upgrade(ctx, true))
}
