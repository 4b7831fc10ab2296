package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// table is what is copied of one, in an order that both engines agree on.
type table struct {
	name, columns, order string
	since                int // the first format that has it
}

var tables = []table{
	{"collections", "name, digest, definition", "name", 1},
	{"records", "seq, collection, id, scope, body", "seq", 1},
	{"refs", "source, target", "source, target", 1},
	{"words", "rowid, stems", "rowid", 1},
	{"journal", "plugin, path, data", "seq", 1},
	{"outcomes", "seq, key, request, made, erased, reply", "seq", 2},
	{"tenant", "name, bytes, overdraft", "bytes", 2},
}

// replaceAll gives every table the rows of another store's, and returns how many each has.
func (w *writer) replaceAll(ctx context.Context, from querier, its dialect) (rows map[string]int, err error) {
	var format int
	if err := from.QueryRowContext(ctx, its.formatQuery()).Scan(&format); err != nil {
		return nil, err
	}
	if err := w.clear(ctx); err != nil {
		return nil, err
	}
	rows = map[string]int{}
	for _, t := range tables {
		if t.since > format {
			continue
		}
		if rows[t.name], err = t.copy(ctx, from, w); err != nil {
			return nil, err
		}
	}
	if rows["tenant"] == 0 {
		if err := w.exec(ctx, blankTenant); err != nil {
			return nil, err
		}
	}
	if last := w.afterCopying(); last != "" {
		if _, err := w.tx.ExecContext(ctx, last); err != nil {
			return nil, err
		}
	}
	return rows, w.recount(ctx)
}

const blankTenant = "INSERT INTO tenant VALUES ('', 0, 0)"

// clear empties every table.
func (w *writer) clear(ctx context.Context) error {
	for _, t := range slices.Backward(tables) {
		if err := w.exec(ctx, "DELETE FROM "+t.name); err != nil {
			return err
		}
	}
	return w.exec(ctx, w.afterErasing())
}

func (t table) copy(ctx context.Context, from querier, w *writer) (rows int, err error) {
	var batch selection
	var tuples []string
	var size int
	flush := func() error {
		if len(tuples) == 0 {
			return nil
		}
		defer func() { batch, tuples, size = selection{}, nil, 0 }()
		return w.exec(ctx, "INSERT INTO "+t.name+" ("+t.columns+") VALUES "+strings.Join(tuples, ", "), batch.args...)
	}
	read, err := t.walk(ctx, from, func(row []any, bytes int) error {
		places := make([]string, len(row))
		for i, value := range row {
			places[i] = batch.bind(value)
		}
		rows, size, tuples = rows+1, size+bytes, append(tuples, "("+strings.Join(places, ", ")+")")
		if len(tuples) < 25 && size < batchBytes {
			return nil
		}
		return flush()
	})
	if err == nil {
		err = flush()
	}
	if err != nil {
		return 0, err
	}
	written, err := t.walk(ctx, w.tx, func([]any, int) error { return nil })
	if err == nil && written != read {
		err = fault.New(fault.Storage, "The copy of the table %s differs from the source, so it was not kept.", t.name)
	}
	return rows, err
}

// walk visits each row, and returns a digest of them all.
func (t table) walk(ctx context.Context, q querier, visit func(row []any, bytes int) error) (string, error) {
	digest, row := sha256.New(), make([]any, 1+strings.Count(t.columns, ","))
	into := make([]any, len(row))
	for i := range row {
		into[i] = &row[i]
	}
	err := each(ctx, q, func(rows *sql.Rows) error {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		bytes := 0
		for _, value := range row {
			var written string // an empty file may be NULL
			if data, isBytes := value.([]byte); isBytes {
				written = string(data)
			} else if value != nil {
				written = fmt.Sprint(value)
			}
			fmt.Fprintf(digest, "%d %s", len(written), written)
			bytes += len(written)
		}
		return visit(row, bytes)
	}, "SELECT "+t.columns+" FROM "+t.name+" ORDER BY "+t.order)
	return string(digest.Sum(nil)), err
}
