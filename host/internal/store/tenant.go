package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// These are for an operator. They need only Dir or URL of a store, and no plugin, and a server can be using it.

// Tenant is what one tenant holds.
type Tenant struct {
	ID string `json:"id"`
	// Name is empty if the store has yet to learn it, which it does at a write.
	Name string `json:"name"`
	// RecordBytes is what the quota counts.
	RecordBytes int64 `json:"recordBytes"`
	DiskBytes   int64 `json:"diskBytes"`
	// Error says why it cannot be read, in a list.
	Error string `json:"error,omitempty"`
}

// Usage is what a tenant holds, in detail.
type Usage struct {
	Tenant
	// FileBytes is what the quota on stored files counts.
	Files       int64             `json:"files"`
	FileBytes   int64             `json:"fileBytes"`
	Collections []CollectionUsage `json:"collections"`
}

// CollectionUsage is what one collection holds. Bytes is its JSON.
type CollectionUsage struct {
	Name    string `json:"name"`
	Records int64  `json:"records"`
	Bytes   int64  `json:"bytes"`
}

// Tenants lists a store's tenants by name, without the workspace's own records.
func Tenants(ctx context.Context, at Options) ([]Tenant, error) {
	own := newStore(at, "") // open throughout, to keep its pool
	defer own.Close()
	ids, err := own.engine.tenants(ctx)
	if err != nil {
		return nil, storageFault(err)
	}
	all := []Tenant{}
	for _, id := range slices.DeleteFunc(ids, func(id string) bool { return id == "" }) {
		s := newStore(at.unmigrated(), id)
		tenant, err := s.describe(ctx, id)
		if s.Close(); err != nil {
			tenant.Error = s.storageFault(err).Error()
		}
		all = append(all, tenant)
	}
	slices.SortStableFunc(all, func(a, b Tenant) int { return strings.Compare(a.Name, b.Name) })
	return all, nil
}

func (s *Store) describe(ctx context.Context, id string) (Tenant, error) {
	t := Tenant{ID: id, Name: s.name()}
	db, err := s.open(ctx, false)
	if db == nil {
		return t, err
	}
	err = view(ctx, db, func(q *snapshot) error {
		var format int
		if err := q.QueryRowContext(ctx, s.engine.formatQuery()).Scan(&format); err != nil {
			return err
		}
		query := "SELECT name, bytes FROM tenant"
		if format == 1 {
			query = "SELECT '', " + countedSum + " FROM records WHERE " + isCounted
		}
		return q.QueryRowContext(ctx, query).Scan(&t.Name, &t.RecordBytes)
	})
	if err != nil {
		return t, err
	}
	if TenantID(t.Name) != id { // it was too long to keep, or is that of the tenant whose backup this was
		t.Name = ""
	}
	t.Name = cmp.Or(t.Name, s.name())
	t.DiskBytes, err = s.engine.diskBytes(ctx)
	return t, err
}

// findTenant returns the store and the ID of a tenant that exists, given its name or its ID. The caller closes it.
func findTenant(ctx context.Context, at Options, nameOrID string) (*Store, string, error) {
	own := newStore(at, "")
	defer own.Close()
	ids, err := own.engine.tenants(ctx)
	switch id := TenantID(nameOrID); {
	case err != nil:
		return nil, "", storageFault(err)
	case id != "" && slices.Contains(ids, id):
		at.Tenant = nameOrID
		return New(at), id, nil
	case id != "" && slices.Contains(ids, nameOrID):
		return newStore(at, nameOrID), nameOrID, nil
	}
	return nil, "", fault.Missing("tenant", nameOrID, "The store has no tenant %.200q.", nameOrID)
}

// Measure returns what a tenant holds.
func Measure(ctx context.Context, at Options, tenant string) (Usage, error) {
	s, id, err := findTenant(ctx, at.unmigrated(), tenant)
	if err != nil {
		return Usage{}, err
	}
	defer s.Close()
	u := Usage{Collections: []CollectionUsage{}}
	if u.Tenant, err = s.describe(ctx, id); err != nil {
		return u, s.storageFault(err)
	}
	tx := s.Begin("", nil, &Writes{ReadOnly: true})
	defer tx.Close()
	_, err = tx.read(ctx, func(ctx context.Context, q querier) ([]byte, error) {
		if err := u.countFiles(ctx, q); err != nil {
			return nil, err
		}
		return nil, each(ctx, q, func(rows *sql.Rows) error {
			var c CollectionUsage
			err := rows.Scan(&c.Name, &c.Records, &c.Bytes)
			u.Collections = append(u.Collections, c)
			return err
		}, "SELECT collection, count(*), sum(octet_length(body)) FROM records GROUP BY collection ORDER BY collection")
	})
	return u, err
}

func (u *Usage) countFiles(ctx context.Context, q querier) error {
	return each(ctx, q, func(rows *sql.Rows) error {
		var body []byte
		if err := rows.Scan(&body); err != nil {
			return err
		}
		var file struct {
			Bytes int64 `json:"bytes"`
		}
		err := json.Unmarshal(body, &file)
		u.Files, u.FileBytes = u.Files+1, u.FileBytes+file.Bytes
		return err
	}, "SELECT body FROM records WHERE collection = $1", fileCollections+"s")
}

// DeleteTenant erases all that a tenant holds. The rows go first, so that no process can read them from a file that it still has open.
func DeleteTenant(ctx context.Context, at Options, tenant string) error {
	s, _, err := findTenant(ctx, at, tenant)
	if err != nil {
		return err
	}
	defer s.Close()
	if err := s.eraseAll(ctx); err != nil && !isDamage(err) { // a damaged file can only be removed
		return err
	}
	if err := s.engine.remove(ctx); err != nil {
		return fault.New(fault.Storage, "The tenant's records are gone, but its store could not be removed. %s", postCommitCause(err)).Because(err)
	}
	return nil
}

func (s *Store) eraseAll(ctx context.Context) error {
	db, err := s.open(ctx, true)
	if err != nil {
		return err
	}
	err = db.write(ctx, func(tx writeTx) error {
		w := s.newWriter(tx)
		return errors.Join(w.clear(ctx), w.exec(ctx, blankTenant))
	})
	if err != nil {
		return storageFault(err)
	}
	return uncompacted(db.compact(ctx))
}
