package private

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/corpus"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// FileName is the list's name in the state folder.
const FileName = "proviso.private"

// resyncInterval is how soon a replica learns what another has made private.
const resyncInterval = 5 * time.Second

// List is the private files of a workspace. It is safe for concurrent use.
type List struct {
	config  config.Config
	folders [][2]string // each an owner and a path
	owners  []*owner
	veil    atomic.Pointer[confine.Veil]

	mu       sync.Mutex
	file     listFile
	lastSync time.Time
	// unlisted is the store of a read-only server, until it has been looked at.
	unlisted *store.Options
	unsaved  []entry // what was found in it
}

// NewList returns a list that has read nothing yet.
func NewList(c config.Config) *List {
	return &List{config: c, file: listFile{dir: c.State}}
}

// AddFolders keeps the folders of an installed plugin private. It and AddRules come before any other use.
func (l *List) AddFolders(m *manifest.Manifest, values *jsontree.Value) {
	for _, folder := range Folders(m, values) {
		l.folders = append(l.folders, [2]string{m.Name, folder})
	}
}

// AddRules follows the records of a mounted plugin.
func (l *List) AddRules(env *capability.Env) {
	if rules := manifest.Requested[requested](env.Plugin, name).Files; len(rules) > 0 {
		l.owners = append(l.owners, &owner{env.Plugin, rules, capability.Find[files.Grant](env.Granted).Views(env).Read})
	}
}

// ReadFrom is for a read-only server, which has no store open. If there is no list yet, as in a workspace that only
// 0.1.0 has written, the first Refresh reads this one, and keeps what it finds in memory.
func (l *List) ReadFrom(options store.Options) {
	l.unlisted = &options
}

// Veil returns what was private at the last Refresh.
func (l *List) Veil() *confine.Veil {
	return l.veil.Load()
}

// Refresh takes in what other processes have added. The first time, it also reads the
// workspace's own records, which may be from before the list or from before a crash.
func (l *List) Refresh(ctx context.Context, own *store.Store) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.reload(); err != nil {
		return err
	}
	if l.unlisted != nil && l.file.read == nil && len(l.owners) > 0 {
		own = store.Peek(*l.unlisted)
		defer own.Close()
	}
	if own == nil || len(l.owners) == 0 || !l.lastSync.IsZero() && (l.config.Store == "" || time.Since(l.lastSync) < resyncInterval) {
		return nil
	}
	// A store that cannot be read must not stop the plugins that do not use it. The list still holds.
	if l.sync(ctx, own) == nil || ctx.Err() == nil {
		l.lastSync, l.unlisted = time.Now(), nil
	}
	return nil
}

func (l *List) sync(ctx context.Context, own *store.Store) error {
	if exists, err := own.Exists(ctx); !exists {
		return err
	}
	tx := own.Begin(manifest.Host, nil, &store.Writes{ReadOnly: true})
	defer tx.Close()
	for _, o := range l.owners {
		paths, err := o.allPaths(ctx, tx)
		if err != nil {
			return err
		}
		if err := l.add(o, paths, true); err != nil {
			return err
		}
	}
	return nil
}

func (l *List) reload() error {
	changed, err := l.file.reload()
	if changed || l.veil.Load() == nil {
		l.drawVeil()
	}
	if err != nil {
		return fault.New(fault.Storage, "The list of private files, %s in the state folder, cannot be read, so no file is served.", FileName).Because(err)
	}
	return nil
}

func (l *List) drawVeil() {
	veil := confine.NewVeil(l.config.Root)
	for _, folder := range l.folders {
		veil.AddFolder(folder[0], folder[1])
	}
	for _, e := range slices.Concat(l.file.entries, l.unsaved) {
		veil.AddFile(e.owner, e.name, strings.TrimPrefix(e.content, noContent), confine.ParseSketch(e.sketch))
	}
	l.veil.Store(veil)
}

// Record adds the files that a plugin's transaction, which has just been committed, made private.
func (l *List) Record(ctx context.Context, plugin string, records *store.Store, committed *store.Tx) error {
	i := slices.IndexFunc(l.owners, func(o *owner) bool { return o.Name == plugin })
	if i < 0 {
		return nil
	}
	o, tx := l.owners[i], records.Begin(plugin, nil, &store.Writes{ReadOnly: true})
	defer tx.Close()
	var paths []string
	for _, r := range o.rules {
		for _, scope := range o.scopesChanged(committed, r) {
			found, err := o.paths(context.WithoutCancel(ctx), tx, r, scope)
			if err != nil {
				return unrecorded(err)
			}
			paths = append(paths, found...)
		}
	}
	if paths == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return unrecorded(l.add(o, paths, records.Tenant == ""))
}

func unrecorded(err error) error {
	if err == nil {
		return nil
	}
	return fault.New(fault.Storage, "The call was committed, but its files are not yet kept from other plugins. "+
		"Let the server write in the state folder, and start it again.").Because(err)
}

// add lists the paths that are new or have changed. A path with no file is listed too, since git may have
// its history, unless it is a tenant's, which most likely names an upload.
func (l *List) add(o *owner, paths []string, evenMissing bool) error {
	var added []entry
	for _, file := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		e := entry{owner: o.Name, name: confine.NameDigest(file), sketch: noContent, content: noContent}
		info, err := o.readable.Stat(file)
		switch {
		case fault.Is(err, fault.NotFound) && evenMissing && l.file.byName[e.name] == nil:
		case err != nil, l.file.covers(e.name, info):
			continue
		default:
			if data, _, err := o.readable.Read(file, files.MaxBytes); err == nil {
				e.size, e.content = int64(len(data)), cmp.Or(confine.ContentDigest(data), noContent)
				e.sketch = confine.NewSketch(data).String()
			}
		}
		if !slices.Contains(l.file.byName[e.name], e) {
			added = append(added, e)
		}
	}
	if l.config.ReadOnly {
		l.unsaved = append(l.unsaved, added...)
		l.drawVeil()
		return nil
	}
	if added != nil {
		corpus.DropCache(l.config.Derived, o.readable.Dir()) // which may have their titles
	}
	if err := l.file.append(added); err != nil {
		return err
	}
	return l.reload()
}

// Uploads returns the paths that a tenant's records keep from a plugin.
func (l *List) Uploads(ctx context.Context, viewer string, tx *store.Tx) (map[string]bool, error) {
	hidden := map[string]bool{}
	for _, o := range l.owners {
		if o.Name == viewer {
			continue
		}
		paths, err := o.allPaths(ctx, tx)
		if err != nil {
			return nil, err
		}
		for _, file := range paths {
			hidden[file] = hidden[file] || o.readable.Allows(file)
		}
	}
	return hidden, nil
}
