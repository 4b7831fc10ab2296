package store

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// Upgrade says how to bring one plugin's records to the types that it now declares.
type Upgrade struct {
	Plugin string
	// Convert runs the plugin's migration on some records of an earlier version.
	Convert     func(collection string, version int, records []*jsontree.Value) ([]*jsontree.Value, error)
	CheckClaims func([]*jsontree.Value) error
	// Rehearse undoes it all at the end.
	Rehearse bool
}

// A batch of records fits in one call of a module.
const (
	batchRecords = 200
	batchBytes   = 512 << 10
)

var errRehearsed = errors.New("rehearsed")

// Upgrade checks every record as a write would, and changes all or none.
// Unlike a call, it holds the write lock throughout.
func (s *Store) Upgrade(ctx context.Context, u Upgrade) error {
	db, err := s.open(ctx, false)
	if db == nil {
		return err
	}
	if err := s.writing.acquire(ctx); err != nil {
		return err
	}
	defer s.writing.release()
	err = db.write(ctx, func(tx *sql.Tx) error {
		w := s.newWriter(tx)
		w.collections = maps.Clone(s.Collections)
		declared, err := w.declared(ctx)
		for _, name := range sortedKeys(declared) {
			if _, installed := s.Collections[name]; err == nil && installed && ownerOf(name) == u.Plugin {
				err = w.upgrade(ctx, u, name, declared[name])
			}
		}
		if err == nil && u.Rehearse {
			return errRehearsed
		}
		return err
	})
	if errors.Is(err, errRehearsed) {
		return nil
	}
	return storageFault(err)
}

func (w *writer) upgrade(ctx context.Context, u Upgrade, name string, was manifest.Collection) error {
	now := w.collections[name]
	declaration := declare(now)
	if declaration != declare(was) {
		now.AppendOnly = false
		w.collections[name] = now
		for after := int64(0); ; {
			batch, err := w.batchAfter(ctx, name, after)
			if err != nil {
				return err
			} else if len(batch) == 0 {
				break
			}
			if err := w.convert(ctx, u, name, was, batch); err != nil {
				return unfit(name, was, now, err)
			}
			after = batch[len(batch)-1].seq
		}
	}
	return w.declare(ctx, name, declaration)
}

// batchAfter hides the collection from the indexes, so that the records are walked by seq and not sorted.
func (w *writer) batchAfter(ctx context.Context, name string, seq int64) ([]stored, error) {
	return w.load(ctx, `seq IN (SELECT seq FROM (SELECT seq, sum(size) OVER (ORDER BY seq) - size AS before
		FROM (SELECT seq, octet_length(body) AS size FROM records WHERE collection || '' = $1 AND seq > $2 ORDER BY seq LIMIT $3) AS sized) AS summed
		WHERE before < $4) ORDER BY seq`,
		name, seq, batchRecords, batchBytes)
}

var errUndeclared = errors.New("no migration is declared")

func (w *writer) convert(ctx context.Context, u Upgrade, name string, was manifest.Collection, batch []stored) (err error) {
	now, records, changes := w.collections[name], make([]*jsontree.Value, len(batch)), make([]*change, len(batch))
	for i, s := range batch {
		records[i], changes[i] = s.record, &change{key: key{name, s.record.GetString(was.Key)}}
	}
	if was.Version != now.Version {
		if !slices.Contains(now.MigratesFrom, was.Version) {
			return errUndeclared
		}
		if records, err = u.Convert(strings.TrimPrefix(name, u.Plugin+"."), was.Version, records); err != nil {
			return err
		}
	}
	for i, c := range changes {
		if len(records) != len(batch) || records[i].GetString(now.Key) != c.id {
			return fault.New(fault.BadRecord, "The record %.100q would lose its key.", c.id)
		}
		report := now.Record.CheckEncoded(records[i])
		if !report.OK() {
			return fault.New(fault.BadRecord, "In the record %.100q, %s", c.id, report.Violations[0])
		}
		c.record = report.Value
		if err := errors.Join(u.CheckClaims(report.Claims), w.exec(ctx, "DELETE FROM words WHERE rowid = $1", batch[i].seq)); err != nil {
			return err
		}
	}
	return w.writeAll(ctx, changes)
}

// unfit says why a collection cannot be upgraded, and what to do.
func unfit(name string, was, now manifest.Collection, cause error) error {
	refusal, known := errors.AsType[*fault.Error](cause)
	switch {
	case was.Version > now.Version:
		return fault.New(fault.Conflict, "The records of %s are of version %d, and this plugin knows only version %d. They were not changed. Use a newer one.",
			name, was.Version, now.Version)
	case errors.Is(cause, errUndeclared):
		return fault.New(fault.Conflict, "The records of %s are of version %d, which is not in the plugin's migratesFrom. They were not changed.", name, was.Version)
	case !known:
		return cause
	case was.Version == now.Version:
		return fault.New(fault.Conflict, "The type of %s has changed, and its stored records do not fit. %s They were not changed. "+
			"Go back to the earlier plugin, or declare version: %d and migratesFrom: [%d].", name, refusal.Message, now.Version+1, now.Version)
	}
	return fault.New(fault.Conflict, "The records of %s could not be migrated from version %d, and were not changed. %s", name, was.Version, refusal.Message).Because(refusal.Cause)
}
