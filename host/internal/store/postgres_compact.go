package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const lockNotAvailable = "55P03"

// compact rewrites the tenant's tables and indexes without their dead rows. It cannot reach the write-ahead log.
func (p postgres) compact(ctx context.Context) error {
	var horizon string
	err := view(ctx, p, func(s *snapshot) error {
		return s.QueryRowContext(ctx, "SELECT pg_snapshot_xmax(pg_current_snapshot())::xid::text").Scan(&horizon)
	})
	for deadline := time.Now().Add(waitTimeout); err == nil; time.Sleep(20 * time.Millisecond) {
		if err = p.rewrite(ctx, horizon); !errors.Is(err, errInUse) || time.Now().After(deadline) {
			break
		}
		err = nil
	}
	return err
}

// rewrite returns errInUse while a reader is in the way, or anything older than the horizon
// that dead rows would be kept for: a transaction in this database, or one on a standby.
func (p postgres) rewrite(ctx context.Context, horizon string) error {
	waiting, cancel := context.WithTimeout(ctx, waitTimeout)
	defer cancel()
	conn, err := p.Conn(waiting)
	if err != nil {
		return err
	}
	defer conn.Close()
	var older bool
	err = conn.QueryRowContext(waiting, `SELECT coalesce(age($1::text::xid) < greatest(
		(SELECT max(age(xmin)) FROM pg_replication_slots), (SELECT max(age(transaction)) FROM pg_prepared_xacts),
		(SELECT max(greatest(age(backend_xmin), age(backend_xid))) FROM pg_stat_activity
			WHERE usename IS NOT NULL AND (datname IS NULL OR datname = current_database()))), false)`, horizon).Scan(&older)
	if err != nil || older {
		return cmp.Or(err, errInUse)
	}
	// New readers queue behind a waiting VACUUM, so it soon gives way.
	if _, err := conn.ExecContext(waiting, "SET lock_timeout = '1s'"); err != nil {
		return err
	}
	defer func() { _, _ = conn.ExecContext(ctx, "RESET lock_timeout") }()
	_, err = conn.ExecContext(ctx, fmt.Sprintf("VACUUM FULL %s.records, %[1]s.words, %[1]s.journal", p.schema))
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && e.Code == lockNotAvailable {
		return errInUse
	}
	return err
}
