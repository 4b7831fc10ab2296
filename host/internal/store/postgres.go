package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// postgres is a schema that is ready for use.
type postgres struct {
	*pool
	schema string
}

// checkFormat is asked in every transaction, because a newer replica may migrate while this one runs.
func checkFormat(format int) error {
	if format > len(postgresMigrations) {
		return tooNew(format)
	}
	return nil
}

func (p postgres) snapshot(ctx context.Context) (*snapshot, error) {
	tx, err := p.begin(ctx, p.schema, sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return nil, err
	}
	s, format := &snapshot{querier: tx, end: tx.end}, 0
	err = tx.QueryRowContext(ctx, "SELECT version, commits FROM proviso_format").Scan(&format, &s.commits)
	if err = cmp.Or(err, checkFormat(format)); err != nil {
		tx.end()
		return nil, err
	}
	return s, nil
}

// locked runs fn holding the tenant's write lock. Each statement sees every earlier holder's commit.
func (p postgres) locked(ctx context.Context, fn func(remoteTx) error) error {
	tx, err := p.begin(ctx, p.schema, sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer tx.end()
	// A commit must reach the disk whatever the server's default, and a replica that hangs must lose the lock.
	const lock = `WITH settings AS (SELECT set_config('idle_in_transaction_session_timeout', '1min', true),
			set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true))
		UPDATE proviso_format SET commits = commits + 1 RETURNING version, (SELECT settings::text FROM settings)`
	var format int
	err = tx.QueryRowContext(ctx, lock).Scan(&format, new(string))
	if err = cmp.Or(err, checkFormat(format)); err != nil {
		return err
	}
	return fn(tx)
}

func (p postgres) write(ctx context.Context, fn func(*sql.Tx) error) error {
	receipt, sent := rand.Text(), false
	err := p.locked(ctx, func(tx remoteTx) error {
		if err := fn(tx.Tx); err != nil {
			return err
		}
		const issue = "WITH expired AS (DELETE FROM receipts WHERE made < now() - interval '1 hour') INSERT INTO receipts VALUES ($1, clock_timestamp())"
		if _, err := tx.ExecContext(ctx, issue, receipt); err != nil {
			return err
		}
		sent = true
		return tx.commit()
	})
	if err != nil && sent {
		return p.findOut(context.WithoutCancel(ctx), receipt, err)
	}
	return err
}

// findOutFor is how long a server may take to come back, and say what became of a commit.
var findOutFor = waitTimeout

// findOut learns the outcome of a commit that was not answered. Holding the lock proves that its transaction
// is over. A receipt is looked for, and not the transaction's number, which a crash can give to another.
func (p postgres) findOut(ctx context.Context, receipt string, cause error) error {
	ctx, cancel := context.WithTimeout(ctx, findOutFor)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		var committed bool
		err := p.locked(ctx, func(tx remoteTx) error {
			return tx.QueryRowContext(ctx, "SELECT EXISTS (SELECT FROM receipts WHERE token = $1)", receipt).Scan(&committed)
		})
		if err == nil && committed {
			return nil
		} else if err == nil {
			return fault.New(fault.Storage, "PostgreSQL did not commit the call. Nothing was written; try again.").Because(cause)
		}
	}
	return fault.New(fault.OutcomeUnknown, "The connection to PostgreSQL was lost during the commit, so the call was either written whole or not at all. "+
		"Read the records to see which before you repeat it.").Because(cause)
}
