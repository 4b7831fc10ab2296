package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// waitTimeout is how long to wait for a lock, a connection or an answer.
const waitTimeout = 20 * time.Second

// engine is where one tenant's records are: a folder with SQLite's file, or a schema in PostgreSQL.
type engine interface {
	dialect
	// open returns the database in the current format, unless keepFormat is set.
	// It may return nil if there is none and create is false.
	open(ctx context.Context, create bool) (database, error)
	// tenants lists the digests of the tenants that are kept beside the workspace's own records, which are "".
	tenants(ctx context.Context) ([]string, error)
	// probe writes something small, without the tenant's write lock, and keeps nothing.
	probe(ctx context.Context) error
	// diskBytes is the space that the tenant takes, with its indexes. The database must be open.
	diskBytes(ctx context.Context) (int64, error)
	// remove removes the tenant's folder or tables. Another process that has them open makes new ones.
	remove(ctx context.Context) error
	close()
}

// database gives transactions on one tenant's tables.
type database interface {
	snapshot(ctx context.Context) (*snapshot, error)
	// reserve gives leave to keep a snapshot while a plugin runs. It returns nil if too many are kept.
	reserve(ctx context.Context) (release func())
	// write runs fn holding the tenant's write lock. It commits unless fn fails or ctx has ended.
	write(ctx context.Context, fn func(writeTx) error) error
	// compact removes the bytes of what was erased from the database's files.
	compact(ctx context.Context) error
}

// dialect is the SQL that the engines do not share.
type dialect interface {
	// formatQuery asks for the format of the tables.
	formatQuery() string
	// member is the JSON of one field of body, or NULL.
	member(field string) string
	// These narrow a selection: by id, by a field's value or one of several, by one of several in a list, and by text.
	among(s *selection, ids []string)
	equal(s *selection, field string, value *jsontree.Value)
	oneOf(s *selection, field string, values []*jsontree.Value)
	contains(s *selection, field string, values []*jsontree.Value)
	match(s *selection, stems []string)
	matchAll(s *selection, stems []string) // which needs at least one
	// grouping says how to count by a field.
	grouping(c collection, field string) grouping
	// within keeps a query for seq and record from sending much more than some bytes.
	within(query string, bytes int) string
	// widenCache returns statements that give a transaction room for many writes and take it back, or empty ones.
	widenCache() (widen, restore string)
	// afterErasing and afterCopying are statements to end those transactions with, or empty.
	afterErasing() string
	afterCopying() string
}

// snapshot is a read-only transaction.
type snapshot struct {
	querier
	end     func()
	commits int64 // how many there had been, where reserve can refuse
}

// view runs fn on a snapshot of its own.
func view(ctx context.Context, db database, fn func(*snapshot) error) error {
	s, err := db.snapshot(ctx)
	if err != nil {
		return err
	}
	defer s.end()
	return fn(s)
}

// querier is a database, or a transaction on one.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// writeTx is a transaction that holds the tenant's write lock.
type writeTx interface {
	querier
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

// each calls scan for every row of a query.
func each(ctx context.Context, q querier, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// keyOf returns an id, a scope or a stem as the tables hold it. PostgreSQL's text has
// no NUL and its indexes take no long value, so those are kept as digests, by both engines.
func keyOf(name string) string {
	const longest, mark = 512, "#"
	if len(name) <= longest && !strings.HasPrefix(name, mark) && !strings.Contains(name, "\x00") && utf8.ValidString(name) {
		return name
	}
	return fmt.Sprintf("%s%x", mark, sha256.Sum256([]byte(name)))
}

func isTenant(name string) bool {
	return len(name) == 32 && strings.Trim(name, "0123456789abcdef") == ""
}

// semaphore is a lock that a cancelled call stops waiting for.
type semaphore chan struct{}

func (t semaphore) acquire(ctx context.Context) error {
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t semaphore) release() { <-t }
