package store

import (
	"context"
	"crypto/rand"
	"strings"
)

func (s *schema) tenants(ctx context.Context) (found []string, err error) {
	if err := s.join(); err != nil {
		return nil, err
	}
	names, err := column(ctx, s.pool, `SELECT DISTINCT CASE relname WHEN 'proviso_format' THEN nspname ELSE split_part(relname, '__', 1) END
		FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
		WHERE relname = 'proviso_format' AND has_schema_privilege(n.oid, 'USAGE')
			OR relname LIKE '%\_\_proviso\_format' AND pg_has_role(nspowner, 'USAGE') ORDER BY 1`)
	for _, name := range names {
		if tenant, prefixed := strings.CutPrefix(name, ownSchema+"_"); prefixed && isTenant(tenant) {
			found = append(found, tenant)
		} else if name == ownSchema {
			found = append(found, "")
		}
	}
	return found, err
}

// exec commits some statements, without the tenant's write lock. The store must be open.
func (s *schema) exec(ctx context.Context, statements ...string) error {
	tx, err := s.pool.begin(ctx, s.ready.at, readCommitted)
	if err != nil {
		return err
	}
	defer tx.end()
	if err := s.lockForMigration(ctx, tx); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, strings.Join(statements, "; ")); err != nil {
		return err
	}
	return tx.commit()
}

func (s *schema) probe(ctx context.Context) error {
	token := "'" + rand.Text() + "'"
	return s.exec(ctx, "INSERT INTO receipts VALUES ("+token+")", "DELETE FROM receipts WHERE token = "+token)
}

func (s *schema) diskBytes(ctx context.Context) (total int64, err error) {
	var names []string
	for _, table := range postgresTables {
		names = append(names, s.ready.at.name(table))
	}
	err = view(ctx, s.ready, func(q *snapshot) error {
		return q.QueryRowContext(ctx, "SELECT sum(pg_total_relation_size(to_regclass(name))) FROM unnest($1::text[]) AS name", names).Scan(&total)
	})
	return total, err
}

func (s *schema) remove(ctx context.Context) error {
	statements := []string{"DROP TABLE " + strings.Join(postgresTables, ", "), "DROP FUNCTION " + strings.Join(postgresFunctions, ", ")}
	if s.ready.at.prefix == "" {
		statements = append(statements, "DROP SCHEMA "+s.ready.at.quoted())
	}
	return s.exec(ctx, statements...)
}
