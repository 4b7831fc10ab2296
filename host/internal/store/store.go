// Package store keeps plugins' records in SQLite or PostgreSQL, and commits a
// call's writes together or not at all.
//
// A call reads from a snapshot and buffers its writes, holding no lock. At
// commit its reads are made again inside the write transaction; if any answer
// has changed, the commit fails with ErrStale and the call can run again.
package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// FileName is the database's name in the state folder.
const FileName = "proviso.db"

// Options says where a store is and what it holds.
type Options struct {
	Dir string
	// URL is a PostgreSQL database, used in place of Dir.
	URL string
	// Tenant keeps these records apart from every other tenant's. It is any text, and empty for the workspace's own.
	Tenant string
	// Backup says that this is not the store that is served. A copy to its folder gets a digest,
	// and its damage is reported with its path, so it is only for an operator's commands.
	Backup bool
	// Untrusted is set if a stranger may have made Dir. It then must not be a link.
	Untrusted *Untrusted
	// Collections is every known collection, by "plugin.collection".
	Collections map[string]manifest.Collection
	// Publish puts a committed file in place. The journal may be a stranger's
	// too, so it must check that the plugin may write there.
	Publish func(plugin, path string, data []byte) error

	// keepFormat opens an older store without migrating it, which would lock out the servers that are using it.
	keepFormat bool
}

// unmigrated returns the options for a store that is only to be looked at or copied.
func (o Options) unmigrated() Options {
	o.keepFormat = true
	return o
}

// Store is the records of one tenant, which other processes may share. It is safe for
// concurrent use. It makes a folder only at the first commit, and a schema at first use.
type Store struct {
	Options
	id      string // the tenant's
	engine  engine
	place   string                   // whose journalled files these are
	digests func() map[string]string // of each collection's declaration

	opening, writing semaphore
	current          database    // guarded by opening
	suspect          atomic.Bool // damage was met, and Verify has not passed since

	mu    sync.Mutex
	blank *sql.DB // an empty database in memory, read until the file exists
}

// New returns a store. It opens nothing yet.
func New(options Options) *Store {
	return newStore(options, TenantID(options.Tenant))
}

// TenantID returns the digest that names a tenant's folder or schema. The workspace's own is empty.
func TenantID(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(name)))
}

// newStore takes the tenant by its ID, for when its name is not known.
func newStore(options Options, tenant string) *Store {
	s := &Store{Options: options, id: tenant, digests: lazyDigests(options.Collections), opening: make(semaphore, 1), writing: make(semaphore, 1)}
	if tenant != "" {
		s.Dir = filepath.Join(s.Dir, tenantsFolder, tenant)
	}
	if s.URL == "" {
		s.engine = &folder{Options: s.Options, suspect: &s.suspect}
	} else {
		machine, _ := os.Hostname()
		s.engine, s.place = newSchema(s.Options, tenant), machine+":"+s.Dir
	}
	return s
}

// open returns the database. If there is none, it makes one if asked to, and otherwise returns nil.
func (s *Store) open(ctx context.Context, create bool) (database, error) {
	if err := s.opening.acquire(ctx); err != nil {
		return nil, err
	}
	defer s.opening.release()
	db, err := s.engine.open(ctx, create)
	if db != nil && db != s.current && s.Publish != nil {
		s.current = db
		_ = s.publish(ctx, db, 0) // what a crash left behind; whatever fails stays in the journal
	}
	return db, s.storageFault(err)
}

// empty returns a database with no records. It has one connection, so a
// transaction on it must not outlast the statement that needs it.
func (s *Store) empty(ctx context.Context) (*sql.DB, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.blank == nil {
		db, err := openMemory(ctx)
		if err != nil {
			return nil, storageFault(err)
		}
		s.blank = db
	}
	return s.blank, nil
}

// Recover opens the store if it exists, which checks its format and puts in
// place any files that a crash left in its journal.
func (s *Store) Recover(ctx context.Context) error {
	_, err := s.open(ctx, false)
	return err
}

// Exists reports whether anything was ever committed.
func (s *Store) Exists(ctx context.Context) (bool, error) {
	db, err := s.open(ctx, false)
	return db != nil, err
}

// Ping returns an error unless the store can be read now, or is a folder that has yet to be made.
func (s *Store) Ping(ctx context.Context) error {
	db, err := s.open(ctx, false)
	if db == nil {
		return err
	}
	return s.storageFault(view(ctx, db, func(*snapshot) error { return nil }))
}

// Probe returns an error unless the store's disk or server takes a write now. It waits for no commit.
func (s *Store) Probe(ctx context.Context) error {
	if _, err := s.open(ctx, false); err != nil {
		return err
	}
	return storageFault(s.engine.probe(ctx))
}

// Close closes the database. No call may be under way.
func (s *Store) Close() {
	s.engine.close()
	if s.blank != nil {
		s.blank.Close()
	}
}
