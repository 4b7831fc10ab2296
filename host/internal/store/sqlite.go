package store

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

//go:embed format1.sql
var sqliteFormat1 string

//go:embed format2.sql
var sqliteFormat2 string

// sqliteMigrations[n] takes a database from format n to n+1. A released one never changes.
var sqliteMigrations = []string{sqliteFormat1, sqliteFormat2}

const (
	applicationID   = 0x50525653 // "PRVS"
	idleConnections = 8
)

var busyTimeout = fmt.Sprintf("busy_timeout(%d)", waitTimeout.Milliseconds())

func dsn(file string) string {
	options := url.Values{"_txlock": {"immediate"}, "_pragma": {
		busyTimeout, "foreign_keys(1)", "secure_delete(1)",
		"synchronous(EXTRA)", "temp_store(MEMORY)", "trusted_schema(0)",
	}}
	return "file:" + file + "?" + options.Encode()
}

// uriPath returns a path as it follows "file:" in a URI.
func uriPath(path string) string {
	location := url.URL{Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return "//" + location.EscapedPath()
}

func openFile(ctx context.Context, path string, options Options) (*sqliteFile, error) {
	disk, err := findVolume(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	source := dsn(uriPath(path))
	db, err := sql.Open("sqlite", source)
	if err != nil {
		return nil, err
	}
	db.SetMaxIdleConns(idleConnections)
	f := &sqliteFile{db: db, dir: filepath.Dir(path)}
	// SQLite does not wait when two processes change the journal of one file.
	for deadline := time.Now().Add(waitTimeout); ; time.Sleep(10 * time.Millisecond) {
		if f.hasLog, err = chooseJournal(ctx, db, disk.isRemote(runtime.GOOS)); err == nil {
			err = migrate(ctx, db, options.keepFormat)
		}
		if codeOf(err) != codes.SQLITE_BUSY || time.Now().After(deadline) {
			break
		}
	}
	if err == nil {
		err = createIndexes(ctx, db, options.Collections)
	}
	if err == nil {
		f.reader, err = sql.Open("sqlite", source)
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	f.reader.SetMaxOpenConns(1)
	return f, nil
}

// chooseJournal gives a new local database a write-ahead log, and one on a network a rollback journal.
// That one keeps it, since the machine that shares its folder takes it for local.
func chooseJournal(ctx context.Context, db *sql.DB, remote bool) (hasLog bool, err error) {
	format, err := formatOf(ctx, db)
	if err != nil {
		return false, err
	}
	pragma, mode := "PRAGMA journal_mode", ""
	if remote {
		pragma += " = DELETE"
	} else if format == 0 {
		pragma += " = WAL"
	}
	err = db.QueryRowContext(ctx, pragma).Scan(&mode)
	return mode == "wal", err
}

func openMemory(ctx context.Context) (*sql.DB, error) {
	db, err := sql.Open("sqlite", dsn(":memory:"))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return db, migrate(context.WithoutCancel(ctx), db, false)
}

func migrate(ctx context.Context, db *sql.DB, keepFormat bool) error {
	if format, err := formatOf(ctx, db); err != nil || format == len(sqliteMigrations) || keepFormat && format > 0 {
		return err
	}
	return transact(ctx, db, func(tx writeTx) error {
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
func transact(ctx context.Context, db *sql.DB, fn func(writeTx) error) error {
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
