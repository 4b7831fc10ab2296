package store

import (
	"context"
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
	// Convert runs the plugin's migration on some records of an earlier version. It is nil if the plugin is not mounted.
	Convert     func(collection string, version int, records []*jsontree.Value) ([]*jsontree.Value, error)
	CheckClaims func([]*jsontree.Value) error
	// Keep keeps a copy of each collection that changes, for [Store.GoBack].
	Keep bool
	// Rehearse undoes it all at the end. With GoBack, it starts by rehearsing that.
	Rehearse, GoBack bool
}

// A batch of records fits in one call of a module.
const (
	batchRecords = 200
	batchBytes   = 512 << 10
)

var (
	errRehearsed  = errors.New("rehearsed")
	errUndeclared = errors.New("no migration is declared")
)

// Upgrade checks every record as a write would, and changes all or none.
// Unlike a call, it holds the write lock throughout.
func (s *Store) Upgrade(ctx context.Context, u Upgrade) error {
	return s.exclusively(ctx, u.Rehearse, func(w *writer) error {
		if u.Rehearse && u.GoBack {
			if err := w.goBack(ctx, u.Plugin, true); err != nil {
				return err
			}
		}
		return w.eachOutdated(ctx, u.Plugin, func(name string, was manifest.Collection) error { return w.upgrade(ctx, u, name, was) })
	})
}

// exclusively runs do in a write transaction, if the store exists.
func (s *Store) exclusively(ctx context.Context, rollBack bool, do func(*writer) error) error {
	db, err := s.open(ctx, false)
	if db == nil {
		return err
	}
	if err := s.writing.acquire(ctx); err != nil {
		return err
	}
	defer s.writing.release()
	err = db.write(ctx, func(tx writeTx) error {
		w := s.newWriter(tx)
		if err := do(w); err != nil {
			return err
		} else if rollBack {
			return errRehearsed
		}
		return w.recount(ctx)
	})
	if errors.Is(err, errRehearsed) {
		return nil
	}
	return s.storageFault(err)
}

// eachOutdated visits a plugin's collections that were last written under another declaration, and gives that.
func (w *writer) eachOutdated(ctx context.Context, plugin string, visit func(name string, was manifest.Collection) error) error {
	declared, err := w.declared(ctx)
	for _, name := range sortedKeys(declared) {
		if now, installed := w.collections[name]; err == nil && installed && ownerOf(name) == plugin {
			if declare(now) != declare(declared[name]) {
				err = visit(name, declared[name])
			} else { // another build of the host may have written the same declaration differently
				err = w.declare(ctx, name, declare(now))
			}
		}
	}
	return err
}

func (w *writer) upgrade(ctx context.Context, u Upgrade, name string, was manifest.Collection) (err error) {
	now, planned := w.collections[name], Migration{}
	if u.Keep {
		if planned, err = w.plan(ctx, name, was); err != nil {
			return err
		}
	}
	if u.Keep = planned.Records > 0 && !planned.Restores; u.Keep {
		if err := errors.Join(w.dropKept(ctx, name), w.declare(ctx, name+kept, declare(was))); err != nil {
			return err
		}
	}
	err = w.eachBatch(ctx, name, func(batch []stored) error { return unfit(name, was, now, w.convert(ctx, u, name, was, batch)) })
	if refusal, ok := errors.AsType[*fault.Error](err); ok && planned.Restores {
		refusal.Message += " If this version is the one in proviso.lock, `proviso plugin add` restores the records that it had."
	}
	if err != nil {
		return err
	}
	return w.declare(ctx, name, declare(now))
}

// eachBatch hides the collection from the indexes, so that the records are walked by seq and not sorted.
func (w *writer) eachBatch(ctx context.Context, name string, visit func([]stored) error) error {
	for after := int64(0); ; {
		batch, err := w.load(ctx, `seq IN (SELECT seq FROM (SELECT seq, sum(size) OVER (ORDER BY seq) - size AS before
			FROM (SELECT seq, octet_length(body) AS size FROM records WHERE collection || '' = $1 AND seq > $2 ORDER BY seq LIMIT $3) AS sized) AS summed
			WHERE before < $4) ORDER BY seq`,
			name, after, batchRecords, batchBytes)
		if err != nil || len(batch) == 0 {
			return err
		}
		after = batch[len(batch)-1].seq
		if err := visit(batch); err != nil {
			return err
		}
	}
}

// convert rewrites some records, even append-only ones, as the collection is now declared. Its errors name the record.
func (w *writer) convert(ctx context.Context, u Upgrade, name string, was manifest.Collection, batch []stored) error {
	now, rewriter := w.collections[name], *w
	now.AppendOnly, rewriter.collections = false, maps.Clone(w.collections)
	rewriter.collections[name] = now
	records, err := u.migrate(name, was, now, batch)
	if err != nil {
		return err
	}
	for i, s := range batch {
		c, before := &change{key: key{name, s.record.GetString(was.Key)}}, s.record.String()
		if records[i].GetString(now.Key) != c.id {
			return fault.New(fault.BadRecord, "The record %.100q would lose its key.", c.id)
		}
		report := now.Record.CheckEncoded(records[i])
		if !report.OK() {
			return fault.New(fault.BadRecord, "In the record %.100q, %s", c.id, report.Violations[0])
		}
		c.body = report.Value.JSON()
		err := errors.Join(u.CheckClaims(report.Claims), w.exec(ctx, "DELETE FROM words WHERE rowid = $1", s.seq))
		if err == nil {
			err = rewriter.writeAll(ctx, []*change{c})
		}
		if err == nil && u.Keep {
			err = w.keep(ctx, c, before)
		}
		if err != nil {
			return inRecord(c.id, err)
		}
	}
	return nil
}

// migrate has the plugin convert a batch, if its version has changed. When that fails, it goes one record at a time to find which.
func (u Upgrade) migrate(name string, was, now manifest.Collection, batch []stored) ([]*jsontree.Value, error) {
	records := make([]*jsontree.Value, len(batch))
	for i, s := range batch {
		records[i] = s.record
	}
	switch {
	case was.Version == now.Version:
		return records, nil
	case !slices.Contains(now.MigratesFrom, was.Version):
		return nil, errUndeclared
	case u.Convert == nil:
		return nil, fault.New(fault.Conflict, "The plugin is not mounted.")
	}
	name = strings.TrimPrefix(name, u.Plugin+".")
	if converted, err := u.Convert(name, was.Version, records); err == nil && len(converted) == len(records) {
		return converted, nil
	}
	for i, record := range records {
		converted, err := u.Convert(name, was.Version, records[i:i+1])
		if err == nil && len(converted) != 1 {
			err = fault.New(fault.BadRecord, "The plugin returned %d records in its place.", len(converted))
		}
		if err != nil {
			return nil, inRecord(record.GetString(was.Key), err)
		}
		records[i] = converted[0]
	}
	return records, nil
}

func inRecord(id string, err error) error {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return fault.New(refusal.Code, "It failed on the record %.100q: %s", id, refusal.Message).Because(refusal.Cause)
	}
	return err
}

// unfit says why a collection cannot be upgraded, and what to do.
func unfit(name string, was, now manifest.Collection, cause error) error {
	refusal, known := errors.AsType[*fault.Error](cause)
	switch {
	case cause == nil:
		return nil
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
