package store

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// compactLockTimeout is short because new readers queue behind a waiting rewrite. It is also
// under PostgreSQL's deadlock_timeout, so that the rewrite gives way before a backup is ended.
const compactLockTimeout = 500 * time.Millisecond

// compact gives the tenant's tables and indexes new files, without their dead rows. It cannot reach the write-ahead log.
//
// VACUUM FULL would keep those rows for as long as any older transaction in the database lasts, such as another
// tenant's import. Emptying the tables and filling them again waits only for those who have read this tenant's.
func (p postgres) compact(ctx context.Context) error {
	for deadline := time.Now().Add(waitTimeout); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if err := p.rewrite(ctx); sqlState(err) != lockNotAvailable {
			return err
		}
	}
	return errInUse
}

func (p postgres) rewrite(ctx context.Context) error {
	waiting, cancel := context.WithTimeout(ctx, waitTimeout)
	defer cancel()
	conn, err := p.Conn(waiting)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(driver any) error {
		return pgx.BeginTxFunc(ctx, driver.(*stdlib.Conn).Conn(), pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
			return p.refill(ctx, tx)
		})
	})
}

// refill writes the rows back frozen, which makes them visible to every snapshot. An older one, such as that of a backup
// which has yet to reach this tenant, would otherwise find the tables empty. It takes them all, so that they agree.
func (p postgres) refill(ctx context.Context, tx pgx.Tx) error {
	names := slices.DeleteFunc(slices.Clone(postgresTables), func(name string) bool { return name == "receipts" })
	all, conn := p.at.rename(strings.Join(names, ", ")), tx.Conn().PgConn()
	_, err := tx.Exec(ctx, fmt.Sprintf(settings, p.at.quoted(), compactLockTimeout.Milliseconds())+
		"; SET LOCAL idle_in_transaction_session_timeout = '1min'; LOCK TABLE "+all)
	if err != nil {
		return err
	}
	var format int
	if err := tx.QueryRow(ctx, p.at.rename((postgresDialect{}).formatQuery())).Scan(&format); err != nil {
		return err
	}
	if err := checkFormat(format); err != nil {
		return err
	}
	held, err := newScratchFile()
	if err != nil {
		return err
	}
	defer held.close()
	sizes := make([]int64, len(names))
	for i, name := range names {
		sizes[i], err = held.add(func(w io.Writer) error {
			_, err := conn.CopyTo(ctx, w, "COPY "+p.at.name(name)+" TO STDOUT (FORMAT binary)")
			return err
		})
		if err != nil {
			return err
		}
	}
	// Kept plans are safe here: a foreign key is checked only once the table that it names is full.
	// With fastupdate, the text index takes its stems in bulk, which is six times as fast.
	stems := p.at.name("words_by_stem")
	if _, err := tx.Exec(ctx, "SET LOCAL plan_cache_mode = auto; TRUNCATE "+all+"; ALTER INDEX "+stems+" SET (fastupdate = on)"); err != nil {
		return err
	}
	rows := held.reader()
	for i, name := range names {
		if _, err := conn.CopyFrom(ctx, io.LimitReader(rows, sizes[i]), "COPY "+p.at.name(name)+" FROM STDIN (FORMAT binary, FREEZE)"); err != nil {
			return err
		}
	}
	_, err = tx.Exec(ctx, fmt.Sprintf("SELECT gin_clean_pending_list('%s'); ALTER INDEX %[1]s SET (fastupdate = off)", stems))
	return err
}
