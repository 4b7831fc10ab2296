package store

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

//go:embed format1.sql
var sqliteFormat1 string

// sqliteMigrations[n] takes a database from format n to n+1. A released one never changes.
var sqliteMigrations = []string{sqliteFormat1}

const (
	applicationID   = 0x50525653 // "PRVS"
	idleConnections = 8
)

func dsn(file string) string {
	options := url.Values{"_txlock": {"immediate"}, "_pragma": {
		fmt.Sprintf("busy_timeout(%d)", waitTimeout.Milliseconds()), "foreign_keys(1)", "secure_delete(1)",
		"synchronous(FULL)", "temp_store(MEMORY)", "trusted_schema(0)",
	}}
	return "file:" + file + "?" + options.Encode()
}

func openFile(ctx context.Context, path string, collections map[string]manifest.Collection) (*sql.DB, error) {
	location := url.URL{Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	db, err := sql.Open("sqlite", dsn("//"+location.EscapedPath()))
	if err != nil {
		return nil, err
	}
	db.SetMaxIdleConns(idleConnections)
	// SQLite does not wait when two processes switch one new file to WAL.
	for deadline := time.Now().Add(waitTimeout); ; time.Sleep(10 * time.Millisecond) {
		err = migrate(ctx, db)
		if codeOf(err) != codes.SQLITE_BUSY || time.Now().After(deadline) {
			break
		}
	}
	if err == nil {
		err = createIndexes(ctx, db, collections)
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

func openMemory(ctx context.Context) (*sql.DB, error) {
	db, err := sql.Open("sqlite", dsn(":memory:"))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return db, migrate(context.WithoutCancel(ctx), db)
}

func migrate(ctx context.Context, db *sql.DB) error {
	if format, err := formatOf(ctx, db); err != nil || format == len(sqliteMigrations) {
		return err
	}
	if _, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return transact(ctx, db, func(tx *sql.Tx) error {
		format, err := formatOf(ctx, tx) // another process may have got here first
		if err != nil {
			return err
		}
		steps := strings.Join(sqliteMigrations[format:], "\n")
		_, err = tx.ExecContext(ctx, fmt.Sprintf("%s PRAGMA application_id = %d; PRAGMA user_version = %d;", steps, applicationID, len(sqliteMigrations)))
		return err
	})
}

// formatOf returns a format that this program can migrate from, and changes nothing.
func formatOf(ctx context.Context, q querier) (int, error) {
	var application, format, tables, foreign int
	err := q.QueryRowContext(ctx, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema),
		(SELECT count(*) FROM sqlite_schema WHERE type IN ('trigger', 'view'))
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &format, &tables, &foreign)
	switch {
	case err != nil:
		return 0, err
	case application == applicationID && format > len(sqliteMigrations):
		return 0, tooNew(format)
	case tables > 0 && application != applicationID, tables == 0 && format != 0, format < 0, foreign > 0:
		return 0, fault.New(fault.Storage, "%s in the state folder is not Proviso's database. It was not changed.", FileName)
	}
	return format, nil
}

// createIndexes only makes filters fast: an answer never depends on an index.
// The manifest's schema limits names to letters, digits and hyphens.
func createIndexes(ctx context.Context, db *sql.DB, collections map[string]manifest.Collection) error {
	for name, c := range collections {
		for _, field := range c.Indexes {
			if isList(c, field) {
				continue
			}
			_, err := db.ExecContext(ctx, fmt.Sprintf(`CREATE INDEX IF NOT EXISTS "%s by %s" ON records (collection, %s, scope) WHERE collection = '%[1]s'`,
				name, field, sqliteValue(field)))
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// transact runs fn holding the write lock. It commits unless fn fails or ctx has ended.
func transact(ctx context.Context, db *sql.DB, fn func(*sql.Tx) error) error {
	tx, err := db.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := fn(tx); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return tx.Commit()
}

// codeOf returns SQLite's primary result code, or 0 for an error that is not SQLite's.
func codeOf(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xFF
	}
	return 0
}

// sqliteFile is a database that is open.
type sqliteFile struct{ db *sql.DB }

func (f sqliteFile) snapshot(ctx context.Context) (*snapshot, error) {
	tx, err := f.db.BeginTx(context.WithoutCancel(ctx), &sql.TxOptions{ReadOnly: true})
	return &snapshot{querier: tx, end: func() { _ = tx.Rollback() }}, err
}

func (sqliteFile) reserve(context.Context) (release func()) { return func() {} }

func (f sqliteFile) write(ctx context.Context, fn func(*sql.Tx) error) error {
	if err := transact(ctx, f.db, fn); codeOf(err) != codes.SQLITE_READONLY {
		return err
	}
	// A connection that was opened while the file could not be written stays read-only.
	f.db.SetMaxIdleConns(0)
	f.db.SetMaxIdleConns(idleConnections)
	return transact(ctx, f.db, fn)
}

// compact clears free space inside pages, which secure_delete can miss, and the write-ahead log.
func (f sqliteFile) compact(ctx context.Context) error {
	var busy, frames, moved int
	_, err := f.db.ExecContext(ctx, "VACUUM")
	if err == nil {
		err = f.db.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &frames, &moved)
	}
	if err == nil && busy != 0 {
		return errInUse
	}
	return err
}
