package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
)

// ErrStale says that another call changed what this one read. Nothing was written.
var ErrStale = errors.New("the records that the call read have changed")

// Commit makes the buffered records and the given files durable, all or none.
// CheckRecords must have passed.
func (t *Tx) Commit(ctx context.Context, files map[string][]byte) error {
	t.Close()
	if len(t.changes)+len(files) == 0 && !t.forgets() && t.outcome == nil {
		return nil
	}
	if err := t.store.writing.acquire(ctx); err != nil {
		return err
	}
	defer t.store.writing.release()
	if t.store.suspect.Load() { // a write to damaged pages can spread the damage
		if err := t.store.Verify(ctx); err != nil {
			return err
		}
	}
	db, err := t.store.open(ctx, false)
	if err == nil && db == nil {
		// A commit that is going to be refused should not make the state folder.
		if err = t.rehearse(ctx); err == nil {
			db, err = t.store.open(ctx, true)
		}
	}
	if err != nil {
		return storageFault(err)
	}
	var firstFile int64
	err = db.write(ctx, func(tx writeTx) (err error) {
		if err = t.apply(ctx, tx); err == nil {
			err = t.writeStreams(ctx, t.store.newWriter(tx))
		}
		if err == nil {
			firstFile, err = t.store.journal(ctx, tx, t.plugin, files)
		}
		return err
	})
	if ctx = context.WithoutCancel(ctx); err == nil && len(files) > 0 {
		err = t.store.publish(ctx, db, firstFile)
	}
	if err == nil && t.forgets() {
		err = uncompacted(db.compact(ctx))
	}
	return t.store.recordDamage(err)
}

func (t *Tx) rehearse(ctx context.Context) error {
	db, err := openMemory(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	return transact(ctx, db, func(tx writeTx) error { return t.apply(ctx, tx) })
}

func (t *Tx) apply(ctx context.Context, tx writeTx) error {
	if err := t.readAgain(ctx, tx); err != nil {
		return err
	}
	w := t.store.newWriter(tx)
	if widen, restore := w.widenCache(); len(t.changes) >= manyChanges {
		_ = w.exec(ctx, widen) // it only saves time
		defer func() { _ = w.exec(context.WithoutCancel(ctx), restore) }()
	}
	for _, r := range t.purges {
		if err := w.purge(ctx, r); err != nil {
			return err
		}
	}
	for _, r := range t.erasures {
		if err := w.erase(ctx, r, t.byKey); err != nil {
			return err
		}
	}
	if err := w.writeAll(ctx, t.changes); err != nil {
		return err
	}
	if err := t.charge(ctx, w); err != nil {
		return err
	}
	if err := t.keepOutcome(ctx, w); err != nil || !t.forgets() {
		return err
	}
	return w.exec(ctx, w.afterErasing())
}

// readAgain may hold the write lock, so it gives up before other writers would. But an erasure
// must not fail for being large, so it has several times as long as its reads first took.
func (t *Tx) readAgain(ctx context.Context, q querier) error {
	limit := waitTimeout / 2
	if t.forgets() {
		limit += 4 * t.reading
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for _, r := range t.reads {
		answer, err := r.ask(ctx, q)
		if err != nil {
			return cmp.Or(ctx.Err(), err)
		}
		if sha256.Sum256(answer) != r.answer {
			return ErrStale
		}
	}
	return nil
}
