package store

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

//go:embed postgres_format1.sql
var postgresFormat1 string

//go:embed postgres_format2.sql
var postgresFormat2 string

// postgresMigrations is in step with sqliteMigrations.
var postgresMigrations = []string{postgresFormat1, postgresFormat2}

const ownSchema = "proviso"

// schema is the engine that keeps a tenant's records in tables of its own, so
// that no statement can reach another tenant's by leaving out a condition.
type schema struct {
	Options
	postgresDialect
	name  string
	pool  *pool     // nil until it is needed
	ready *postgres // nil until it is open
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
		s.pool, s.ready = nil, nil
	}
}

func (s *schema) open(ctx context.Context, _ bool) (database, error) {
	if err := s.join(); err != nil {
		return nil, err
	}
	if s.ready == nil {
		at, err := s.pool.locate(ctx, s.name)
		if err != nil {
			return nil, err
		}
		db := newPostgres(s.pool, at)
		db.remake = func(ctx context.Context) error { return s.migrate(ctx, db) }
		if err := db.remake(ctx); err != nil {
			return nil, err
		}
		s.ready = db
	}
	return s.ready, nil
}

// migrate makes or updates the tables in one transaction, and one replica at a time.
func (s *schema) migrate(ctx context.Context, db *postgres) error {
	tx, err := db.begin(ctx, db.at, readCommitted)
	if err != nil {
		return err
	}
	defer tx.end()
	if err := s.lockForMigration(ctx, tx); err != nil {
		return err
	}
	relations, schemaExists, err := db.at.relations(ctx, tx)
	if err != nil {
		return err
	}
	format := 0
	if slices.Contains(relations, db.at.name("proviso_format")) {
		if err := tx.QueryRowContext(ctx, (postgresDialect{}).formatQuery()).Scan(&format); err != nil {
			return err
		}
	}
	var steps []string
	switch {
	case format > len(postgresMigrations):
		return tooNew(format)
	case format < 1 && len(relations) > 0:
		return fault.New(fault.Storage, "The schema %s in the database is not Proviso's. It was not changed.", db.at.schema)
	case format > 0 && s.keepFormat:
		return nil
	case format < len(postgresMigrations):
		steps = append(slices.Clone(postgresMigrations[format:]), fmt.Sprint("UPDATE proviso_format SET version = ", len(postgresMigrations)))
	}
	if steps = append(steps, s.missingIndexes(db.at, relations)...); len(steps) == 0 {
		return nil
	}
	if format > 0 {
		steps = slices.Insert(steps, 0, "SELECT FROM proviso_format FOR UPDATE")
	} else if !schemaExists { // IF NOT EXISTS would still need the right to create one
		steps = slices.Insert(steps, 0, "CREATE SCHEMA "+db.at.quoted())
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
func (s *schema) missingIndexes(at location, relations []string) (statements []string) {
	for _, name := range sortedKeys(s.Collections) {
		for _, field := range s.Collections[name].Indexes {
			index := fmt.Sprintf("records_by_%.12x", sha256.Sum256([]byte(name+" "+field)))
			if !isList(s.Collections[name], field) && !slices.Contains(relations, at.name(index)) {
				statements = append(statements, fmt.Sprintf(
					"CREATE INDEX IF NOT EXISTS %s ON records ((%s), scope, seq) WHERE collection = '%s'; ALTER INDEX %[1]s ALTER 1 SET STATISTICS 0",
					index, s.indexed(field), name))
			}
		}
	}
	return statements
}
