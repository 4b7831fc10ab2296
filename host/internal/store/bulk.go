package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
)

// manyChanges is how many make a commit a large one.
const manyChanges = 1000

// A statement is run for each record. Its form for many takes an array of texts for each parameter.
type statement struct{ one, many string }

var (
	insertRecord = statement{
		"INSERT INTO records (collection, id, scope, body) VALUES ($1, $2, $3, $4) RETURNING seq",
		"INSERT INTO records (collection, id, scope, body) SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::text[])",
	}
	updateRecord = statement{
		"UPDATE records SET body = $1 WHERE seq = $2",
		"UPDATE records SET body = given FROM unnest($1::text[], $2::text[]::bigint[]) AS changed (given, place) WHERE seq = place",
	}
	deleteRefs = statement{"DELETE FROM refs WHERE source = $1", "DELETE FROM refs WHERE source = ANY ($1::text[]::bigint[])"}
	insertRef  = statement{
		"INSERT INTO refs VALUES ($1, $2) ON CONFLICT DO NOTHING",
		"INSERT INTO refs SELECT * FROM unnest($1::text[]::bigint[], $2::text[]::bigint[]) ON CONFLICT DO NOTHING",
	}
	putStems = statement{many: "INSERT INTO words (rowid, stems) SELECT * FROM unnest($1::text[]::bigint[], $2::text[]) " +
		"ON CONFLICT (rowid) DO UPDATE SET stems = excluded.stems WHERE words.stems <> excluded.stems"}
)

// bulk gathers the statements of a large commit for PostgreSQL, where each would cost a round trip and a plan.
type bulk struct {
	found   map[key]existing
	pending map[statement]*arrays
}

type arrays struct {
	columns [][]string
	bytes   int
}

// existing is what a write needs to know of the record that it replaces. Its seq is 0 if there is none.
type existing struct {
	seq, bytes int64
	scope      string
}

// lookUp finds the records that some changes replace, if the commit is in bulk.
func (w *writer) lookUp(ctx context.Context, changes []*change) error {
	if w.bulk == nil {
		return nil
	}
	ids := map[string][]string{}
	for _, c := range changes {
		if w.bulk.found[key{c.collection, keyOf(c.id)}].seq == 0 {
			ids[c.collection] = append(ids[c.collection], c.id)
		}
	}
	for name, all := range ids {
		for some := range slices.Chunk(all, manyChanges) {
			named := byID(w.dialect, collection{name: name}, some)
			if err := each(ctx, w.tx, func(rows *sql.Rows) error {
				k, e := key{collection: name}, existing{}
				err := rows.Scan(&k.id, &e.seq, &e.scope, &e.bytes)
				w.bulk.found[k] = e
				return err
			}, "SELECT id, seq, scope, octet_length(body) FROM records WHERE "+named.where, named.args...); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *writer) existing(ctx context.Context, k key) (e existing, err error) {
	if k.id = keyOf(k.id); w.bulk != nil {
		return w.bulk.found[k], nil
	}
	_, err = w.run(ctx, "SELECT seq, scope, octet_length(body) FROM records WHERE collection = $1 AND id = $2",
		[]any{k.collection, k.id}, &e.seq, &e.scope, &e.bytes)
	return e, err
}

// queue runs a statement now or, in bulk, by the next flush and without scanning its results.
func (w *writer) queue(ctx context.Context, s statement, args []any, results ...any) error {
	if w.bulk == nil {
		_, err := w.run(ctx, s.one, args, results...)
		return err
	}
	a := w.bulk.pending[s]
	if a == nil {
		a = &arrays{columns: make([][]string, len(args))}
		w.bulk.pending[s] = a
	}
	for i, arg := range args {
		value := fmt.Sprint(arg)
		a.columns[i], a.bytes = append(a.columns[i], value), a.bytes+len(value)
	}
	if len(a.columns[0]) < manyChanges && a.bytes < batchBytes {
		return nil
	}
	return w.flush(ctx)
}

// flush runs the queued statements, in no order.
func (w *writer) flush(ctx context.Context) error {
	if w.bulk == nil {
		return nil
	}
	for s, a := range w.bulk.pending {
		args := make([]any, len(a.columns))
		for i, column := range a.columns {
			args[i] = column
		}
		if err := w.exec(ctx, s.many, args...); err != nil {
			return err
		}
	}
	clear(w.bulk.pending)
	return nil
}
