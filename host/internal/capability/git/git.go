// Package git tells a plugin the history of the files that it was granted.
package git

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

const mostVersions = 200

var commitID = regexp.MustCompile(`^[0-9a-fA-F]{4,64}$`)

// History is one plugin's view of a repository. It outlives calls, and is safe for concurrent use.
type History struct {
	visible  confine.View
	readable []confine.View
	decode   func(path string, data []byte) (string, error)
	changes  memo[map[string][]change]
	differs  memo[[]string]
	blobs    blobs
}

// New returns the history of the files in the readable views. Of those that
// are only visible, it tells no more than whether they changed. It reads nothing yet.
func New(visible confine.View, readable ...confine.View) *History {
	h := &History{visible: visible, readable: readable}
	h.decode = func(_ string, data []byte) (string, error) { return text.Decode(data) }
	h.changes.busy, h.differs.busy, h.blobs.busy = newLock(), newLock(), newLock()
	return h
}

// checkout is a repository, at the commit that is checked out. Without one, head is empty.
type checkout struct {
	repository
	head string
}

// visit is the history for the length of one call, which looks for the repository at most once.
type visit struct {
	*History
	checkout func() checkout
}

// Funcs returns the host functions of one call. Each answers with nothing where there is no history to be had.
func (h *History) Funcs() capability.Set {
	v := visit{h, sync.OnceValue(h.open)}
	return capability.NewSet(
		capability.Bind(abi.GitHeadFunc, v.head),
		capability.Bind(abi.GitLastFunc, v.last),
		capability.Bind(abi.GitVersionsFunc, v.versions),
		capability.Bind(abi.GitChangedFunc, v.changed),
	)
}

func (h *History) open() checkout {
	r, found := find(h.visible.Dir())
	if !found {
		return checkout{}
	}
	return checkout{r, r.checkedOut()}
}

func (v visit) head(context.Context, capability.Nothing) (string, error) {
	return v.checkout().head, nil
}

func (h *History) mayRead(path string) bool {
	return slices.ContainsFunc(h.readable, func(v confine.View) bool { return v.Allows(path) })
}

func (v visit) log(ctx context.Context) map[string][]change {
	c := v.checkout()
	if c.head == "" {
		return nil
	}
	changes, _ := v.changes.get(ctx, c.head, func() (map[string][]change, error) { return c.log(ctx, v.mayRead) })
	return changes
}

// last needs no check of its own: the log holds only what the plugin may read.
func (v visit) last(ctx context.Context, asked abi.GitLastRequest) ([]*abi.Commit, error) {
	changes, commits := v.log(ctx), make([]*abi.Commit, len(asked.Paths))
	for i, path := range asked.Paths {
		if found := changes[path]; found != nil {
			commits[i] = found[0].commit
		}
	}
	return commits, ctx.Err()
}

func (v visit) versions(ctx context.Context, asked abi.GitVersionsRequest) ([]abi.FileVersion, error) {
	if !v.mayRead(asked.Path) {
		return nil, fault.New(fault.Denied, "The path %.200q is not among the files that this plugin may read.", asked.Path)
	}
	changes := v.log(ctx)[asked.Path]
	if len(changes) == 0 {
		return nil, ctx.Err()
	}
	if len(changes) > mostVersions {
		changes = append(slices.Clone(changes[:mostVersions-1]), changes[len(changes)-1])
	}
	var ids []string
	for _, c := range changes {
		if c.blob != "" {
			ids = append(ids, c.blob)
		}
	}
	var texts map[string]string
	if ids != nil {
		texts, _ = v.blobs.texts(ctx, v.checkout(), ids) // what could not be read stays empty
	}
	var versions []abi.FileVersion
	for _, c := range slices.Backward(changes) {
		version := abi.FileVersion{Commit: *c.commit}
		var err error
		if version.Text, err = v.decode(asked.Path, []byte(texts[c.blob])); err != nil {
			version.Skipped = err.Error()
		}
		versions = append(versions, version)
	}
	return versions, ctx.Err()
}

// changed returns nil if it cannot tell. A folder has changed if a visible file in it has.
func (v visit) changed(ctx context.Context, asked abi.GitChangedRequest) ([]string, error) {
	c := v.checkout()
	if c.head == "" || !commitID.MatchString(asked.Since) {
		return nil, nil
	}
	differing, err := v.differs.get(ctx, asked.Since+".."+c.head, func() ([]string, error) {
		paths, err := c.differing(ctx, asked.Since)
		slices.Sort(paths)
		return slices.DeleteFunc(paths, func(path string) bool { return !v.visible.Allows(path) && !v.mayRead(path) }), err
	})
	if err != nil {
		return nil, ctx.Err()
	}
	changed := []string{}
	for _, path := range asked.Paths {
		_, itself := slices.BinarySearch(differing, path)
		next, _ := slices.BinarySearch(differing, path+"/")
		if itself || next < len(differing) && strings.HasPrefix(differing[next], path+"/") {
			changed = append(changed, path)
		}
	}
	return changed, nil
}
