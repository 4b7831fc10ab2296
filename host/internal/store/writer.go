package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// writer applies changes inside the write transaction.
type writer struct {
	dialect
	tx          writeTx
	collections map[string]manifest.Collection
	statements  map[string]*sql.Stmt // SQLite's, closed with the transaction
	stems       text.Indexer
	tenant      string
	grown       int64 // what write has added to the bytes that the quota counts
	bulk        *bulk // nil unless writeAll is gathering statements
}

func (s *Store) newWriter(tx writeTx) *writer {
	return &writer{
		dialect: s.engine, tx: tx, collections: s.Collections, tenant: s.Tenant,
		statements: map[string]*sql.Stmt{}, stems: text.Indexer{},
	}
}

func (w *writer) writeAll(ctx context.Context, changes []*change) error {
	if _, isRemote := w.tx.(remoteTx); isRemote && len(changes) >= manyChanges {
		w.bulk = &bulk{map[key]existing{}, map[statement]*arrays{}}
		defer func() { w.bulk = nil }()
	}
	seqs, err := w.writeRecords(ctx, changes)
	if err != nil {
		return err
	}
	// References are followed last, so that the order of writes does not matter.
	targets := targets{}
	for i, c := range changes {
		if err := w.link(ctx, c, seqs[i], targets); err != nil {
			return err
		}
	}
	if err := w.flush(ctx); err != nil {
		return err
	}
	for i, c := range changes {
		if err := w.checkUnused(ctx, c, seqs[i]); err != nil {
			return err
		}
	}
	// FTS5 writes out what it has gathered whenever another statement needs a savepoint, so none comes between these.
	for i, c := range changes {
		if definition := w.collections[c.collection]; c.body != nil && len(definition.Search) > 0 {
			if err := w.index(ctx, definition, c.record(), seqs[i]); err != nil {
				return err
			}
		}
	}
	return w.flush(ctx)
}

// writeRecords returns the seq of each change's record.
func (w *writer) writeRecords(ctx context.Context, changes []*change) (seqs []int64, err error) {
	if err := w.lookUp(ctx, changes); err != nil {
		return nil, err
	}
	seqs = make([]int64, len(changes))
	for i, c := range changes {
		if i == 0 || c.collection != changes[i-1].collection {
			if err = w.enrol(ctx, c.collection); err != nil {
				return nil, err
			}
		}
		if seqs[i], err = w.write(ctx, c); err != nil {
			return nil, err
		}
	}
	if w.bulk == nil {
		return seqs, nil
	}
	if err = w.flush(ctx); err == nil {
		err = w.lookUp(ctx, changes)
	}
	for i, c := range changes {
		seqs[i] = w.bulk.found[key{c.collection, keyOf(c.id)}].seq
	}
	return seqs, err
}

// run executes a statement, and scans its first row into results if there is one.
func (w *writer) run(ctx context.Context, query string, args []any, results ...any) (found bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	row, err := w.queryRow(ctx, query, args)
	if err == nil {
		err = row.Scan(results...)
	}
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

func (w *writer) queryRow(ctx context.Context, query string, args []any) (_ *sql.Row, err error) {
	local, isSQLite := w.tx.(*sql.Tx)
	if !isSQLite {
		return w.tx.QueryRowContext(ctx, query, args...), nil
	}
	ctx = context.WithoutCancel(ctx) // watching it costs a goroutine for each statement
	if w.statements[query] == nil {
		if w.statements[query], err = local.PrepareContext(ctx, query); err != nil {
			return nil, err
		}
	}
	return w.statements[query].QueryRowContext(ctx, args...), nil
}

func (w *writer) exec(ctx context.Context, query string, args ...any) error {
	if query == "" {
		return nil
	}
	_, err := w.run(ctx, query, args)
	return err
}

func (w *writer) find(ctx context.Context, k key) (seq int64, scope string, err error) {
	_, err = w.run(ctx, "SELECT seq, scope FROM records WHERE collection = $1 AND id = $2", []any{k.collection, keyOf(k.id)}, &seq, &scope)
	return seq, scope, err
}

// write stores or deletes a record. It returns its seq, or 0 if it never existed or is only queued.
func (w *writer) write(ctx context.Context, c *change) (int64, error) {
	definition := w.collections[c.collection]
	old, err := w.existing(ctx, c.key)
	if err != nil {
		return 0, err
	}
	seq, body := old.seq, string(c.body)
	w.grown += counted(c.collection, int64(len(body))) - counted(c.collection, old.bytes)
	scope := keyOf(c.record().GetString(definition.Scope))
	switch {
	case c.body == nil:
		return seq, errors.Join(w.exec(ctx, "DELETE FROM words WHERE rowid = $1", seq), w.exec(ctx, "DELETE FROM records WHERE seq = $1", seq),
			w.dropKeptRecord(ctx, c.key))
	case definition.Scope != "" && scope == "":
		return 0, fault.New(fault.BadRecord, "The record %.100q in %s has an empty %s. Nothing was written.", c.id, c.collection, definition.Scope)
	case seq == 0:
		err = w.queue(ctx, insertRecord, []any{c.collection, keyOf(c.id), scope, body}, &seq)
	case definition.AppendOnly:
		return 0, fault.New(fault.Denied, "The collection %s is append-only and already has %.100q. Nothing was written.", c.collection, c.id)
	case scope != old.scope:
		return 0, fault.New(fault.Denied, "The record %.100q in %s cannot move to another %s. Nothing was written.", c.id, c.collection, definition.Scope)
	default:
		err = errors.Join(w.queue(ctx, deleteRefs, []any{seq}), w.queue(ctx, updateRecord, []any{body, seq}))
	}
	return seq, err
}

// index keeps a record's stems current.
func (w *writer) index(ctx context.Context, definition manifest.Collection, record *jsontree.Value, seq int64) error {
	if len(definition.Search) == 0 {
		return nil
	}
	var stems []string
	for _, path := range definition.Search {
		for _, value := range record.Select(path) {
			for _, run := range text.Runs(value.Text) {
				for _, stem := range w.stems.Stems(run) {
					stems = append(stems, keyOf(stem))
				}
			}
		}
	}
	old, now := "", strings.Join(stems, " ")
	if w.bulk != nil {
		return w.queue(ctx, putStems, []any{seq, now})
	}
	switch found, err := w.run(ctx, "SELECT stems FROM words WHERE rowid = $1", []any{seq}, &old); {
	case err != nil || found && old == now:
		return err
	case found:
		return w.exec(ctx, "UPDATE words SET stems = $2 WHERE rowid = $1", seq, now)
	}
	return w.exec(ctx, "INSERT INTO words (rowid, stems) VALUES ($1, $2)", seq, now)
}
