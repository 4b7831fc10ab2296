package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

//go:embed postgres_format1.sql
var postgresFormat1 string

// postgresMigrations is in step with sqliteMigrations.
var postgresMigrations = []string{postgresFormat1}

const ownSchema = "proviso"

// schema is the engine that keeps a tenant's records in a schema of its own, so
// that no statement can reach another tenant's by leaving out a condition.
type schema struct {
	Options
	postgresDialect
	name  string
	pool  *pool // nil until it is needed
	ready bool
}

func newSchema(options Options, tenant string) *schema {
	return &schema{Options: options, name: strings.TrimSuffix(ownSchema+"_"+tenant, "_")}
}

func (s *schema) join() (err error) {
	if s.pool == nil {
		s.pool, err = joinPool(s.URL)
	}
	return err
}

func (s *schema) close() {
	if s.pool != nil {
		s.pool.leave()
		s.pool = nil
	}
}

func (s *schema) open(ctx context.Context, _ bool) (database, error) {
	err := s.join()
	if err == nil && !s.ready {
		err = s.migrate(ctx)
	}
	if s.ready = err == nil; !s.ready {
		return nil, err
	}
	return postgres{s.pool, s.name}, nil
}

// migrate makes or updates the schema in one transaction, and one replica at a time.
func (s *schema) migrate(ctx context.Context) error {
	tx, err := s.pool.begin(ctx, s.name, sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer tx.end()
	if err := s.lockForMigration(ctx, tx); err != nil {
		return err
	}
	relations, err := column(ctx, tx, "SELECT relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = $1", s.name)
	if err != nil {
		return err
	}
	format, steps := 0, []string{"CREATE SCHEMA IF NOT EXISTS " + s.name}
	if slices.Contains(relations, "proviso_format") {
		steps = []string{"SELECT FROM proviso_format FOR UPDATE"}
		if err := tx.QueryRowContext(ctx, "SELECT version FROM proviso_format").Scan(&format); err != nil {
			return err
		}
	}
	switch {
	case format > len(postgresMigrations):
		return tooNew(format)
	case format < 1 && len(relations) > 0:
		return fault.New(fault.Storage, "The schema %s in the database is not Proviso's. It was not changed.", s.name)
	case format < len(postgresMigrations):
		steps = append(append(steps, postgresMigrations[format:]...), fmt.Sprint("UPDATE proviso_format SET version = ", len(postgresMigrations)))
	}
	if steps = append(steps, s.missingIndexes(relations)...); len(steps) == 1 {
		return nil
	}
	if _, err := tx.ExecContext(ctx, "SET LOCAL synchronous_commit = on;"+strings.Join(steps, ";\n")); err != nil {
		return err
	}
	return tx.commit()
}

func (s *schema) lockForMigration(ctx context.Context, tx querier) error {
	var version int
	var encoding string
	err := tx.QueryRowContext(ctx, `SELECT current_setting('server_version_num')::int, current_setting('server_encoding')
		FROM pg_advisory_xact_lock($1::int, hashtext($2))`, applicationID, s.name).Scan(&version, &encoding)
	if err == nil && (version < 14_00_00 || encoding != "UTF8") {
		return fault.New(fault.Storage, "The store needs PostgreSQL 14 or later and a database in UTF8; this is %d, in %s.", version/1_00_00, encoding)
	}
	return err
}

// missingIndexes names each by a digest, since a name has at most 63 bytes.
func (s *schema) missingIndexes(relations []string) (statements []string) {
	for _, name := range sortedKeys(s.Collections) {
		for _, field := range s.Collections[name].Indexes {
			index := fmt.Sprintf("records_by_%.12x", sha256.Sum256([]byte(name+" "+field)))
			if !isList(s.Collections[name], field) && !slices.Contains(relations, index) {
				statements = append(statements, fmt.Sprintf(
					"CREATE INDEX IF NOT EXISTS %s ON records ((%s), scope, seq) WHERE collection = '%s'; ALTER INDEX %[1]s ALTER 1 SET STATISTICS 0",
					index, s.indexed(field), name))
			}
		}
	}
	return statements
}

func (s *schema) tenants(ctx context.Context) (found []string, err error) {
	if err := s.join(); err != nil {
		return nil, err
	}
	names, err := column(ctx, s.pool, "SELECT nspname FROM pg_namespace ORDER BY 1")
	for _, name := range names {
		if tenant, prefixed := strings.CutPrefix(name, ownSchema+"_"); prefixed && isTenant(tenant) {
			found = append(found, tenant)
		} else if name == ownSchema {
			found = append(found, "")
		}
	}
	return found, err
}

func column(ctx context.Context, q querier, query string, args ...any) (values []string, err error) {
	err = each(ctx, q, func(rows *sql.Rows) error {
		values = append(values, "")
		return rows.Scan(&values[len(values)-1])
	}, query, args...)
	return values, err
}
