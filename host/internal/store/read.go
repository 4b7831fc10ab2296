package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// Reads are kept until the commit, which repeats them under the lock.
const (
	maxReads     = 100_000
	maxReadBytes = 64 << 20
)

// AdmitRead returns an error unless the call may make one more read, whose request has size bytes.
func (t *Tx) AdmitRead(size int) error {
	if t.asked += size; len(t.reads) >= maxReads || t.asked > maxReadBytes {
		return fault.Limit("reads", "The plugin asked the store more than %d questions, or %d MiB of them, in one call.", maxReads, maxReadBytes>>20)
	}
	return nil
}

type (
	question func(context.Context, querier) ([]byte, error)
	asker    func(context.Context, question) ([]byte, error)
)

// read asks the snapshot, and remembers the answer for the commit.
func (t *Tx) read(ctx context.Context, ask question) (answer []byte, err error) {
	if t.ask == nil {
		t.ask, err = t.begin(ctx)
	}
	if err == nil {
		began := time.Now()
		answer, err = t.ask(ctx, ask)
		t.reading += time.Since(began)
	}
	if err != nil {
		return nil, t.store.recordDamage(err)
	}
	t.reads = append(t.reads, read{ask, sha256.Sum256(answer)})
	return answer, nil
}

func (t *Tx) begin(ctx context.Context) (asker, error) {
	db, err := t.store.open(ctx, false)
	if err != nil {
		return nil, err
	}
	if db == nil {
		blank, err := t.store.empty(ctx)
		if err != nil {
			return nil, err
		}
		return askerOf(uninterrupted{blank}), nil
	}
	release := db.reserve(ctx)
	if release == nil {
		return t.borrowing(db), nil
	}
	s, err := db.snapshot(ctx)
	if err != nil {
		release()
		return nil, err
	}
	t.release = func() {
		s.end()
		release()
	}
	return askerOf(s), nil
}

func askerOf(q querier) asker {
	return func(ctx context.Context, ask question) ([]byte, error) { return ask(ctx, q) }
}

// borrowing reads without keeping a connection, so that no call waits for ever on those that
// do keep one. Its answers still agree with each other: after any commit it asks them again.
func (t *Tx) borrowing(db database) asker {
	seen := int64(-1)
	return func(ctx context.Context, ask question) (answer []byte, err error) {
		err = view(ctx, db, func(s *snapshot) error {
			if s.commits != seen {
				if err := t.readAgain(ctx, s); err != nil {
					return err
				}
				seen = s.commits
			}
			answer, err = ask(ctx, s)
			return err
		})
		if errors.Is(err, ErrStale) {
			err = fault.New(fault.Conflict, "The store is busy, and another call changed the records that this one read. Nothing was written; try again.").Because(err)
		}
		return answer, err
	}
}

// uninterrupted keeps a cancelled query from closing a connection that cannot be replaced,
// such as the one to a database in memory, which would lose its tables.
type uninterrupted struct{ db querier }

func (u uninterrupted) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return u.db.QueryContext(context.WithoutCancel(ctx), query, args...)
}

func (u uninterrupted) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	return u.db.QueryRowContext(context.WithoutCancel(ctx), query, args...)
}
