package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// declaration is a collection's definition as the store keeps it.
type declaration struct{ digest, definition string }

func declare(c manifest.Collection) declaration {
	data, _ := json.Marshal(c) // it was read from JSON
	return declaration{fmt.Sprintf("%.16x", sha256.Sum256(data)), string(data)}
}

func lazyDigests(collections map[string]manifest.Collection) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		digests := map[string]string{}
		for name, c := range collections {
			digests[name] = declare(c).digest
		}
		return digests
	})
}

// Outdated reports whether a collection that the call can read was last
// written under another declaration. The commit asks again.
func (t *Tx) Outdated(ctx context.Context) (bool, error) {
	answer, err := t.read(ctx, func(ctx context.Context, q querier) (outdated []byte, err error) {
		err = each(ctx, q, func(rows *sql.Rows) error {
			var name, digest string
			err := rows.Scan(&name, &digest)
			if own, known := t.store.digests()[name]; known && own != digest && (ownerOf(name) == t.plugin || slices.Contains(t.readable, name)) {
				outdated = []byte{1}
			}
			return err
		}, "SELECT name, digest FROM collections")
		return outdated, err
	})
	return answer != nil, err
}

// enrol records the declaration of a collection that is being written for the first time.
func (w *writer) enrol(ctx context.Context, name string) error {
	var digest string
	if found, err := w.run(ctx, "SELECT digest FROM collections WHERE name = $1", []any{name}, &digest); found || err != nil {
		return err
	}
	return w.declare(ctx, name, declare(w.collections[name]))
}

func (w *writer) declare(ctx context.Context, name string, d declaration) error {
	return w.exec(ctx, "INSERT INTO collections VALUES ($1, $2, $3) ON CONFLICT (name) DO UPDATE SET digest = $2, definition = $3",
		name, d.digest, d.definition)
}

// declared returns the declarations that the stored records were written under, whatever is installed now.
func (w *writer) declared(ctx context.Context) (map[string]manifest.Collection, error) {
	all := map[string]manifest.Collection{}
	err := each(ctx, w.tx, func(rows *sql.Rows) error {
		var name string
		var definition []byte
		var c manifest.Collection
		err := rows.Scan(&name, &definition)
		if err == nil {
			err = json.Unmarshal(definition, &c)
		}
		all[name] = c
		return err
	}, "SELECT name, definition FROM collections")
	return all, err
}

// asStored returns a writer that knows each collection as its records are, even those of a plugin that was removed.
func (w *writer) asStored(ctx context.Context) (*writer, error) {
	declared, err := w.declared(ctx)
	other := *w
	other.collections = maps.Clone(w.collections)
	maps.Copy(other.collections, declared)
	return &other, err
}
