package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// What a tenant remembers of the calls that had an idempotency key.
const (
	outcomeLifetime = 24 * time.Hour
	maxOutcomes     = 10_000
	maxReplies      = 1000 // the newest of those keep their replies
	maxReplyBytes   = 64 << 10
)

// Outcome is what is remembered of a committed call that had an idempotency key.
type Outcome struct {
	// Key and Request are digests, of the caller's key and of what it asked for.
	Key, Request string
	// Reply is empty if it was too large or too old to keep, or may have held words that were erased.
	Reply string
	// Erased says that the call erased something. The commit sets it.
	Erased bool
}

// Outcome returns that of an earlier call with the key, or nil. The commit asks again, so only one call with a key commits.
func (t *Tx) Outcome(ctx context.Context, key string) (found *Outcome, err error) {
	oldest := time.Now().Add(-outcomeLifetime).Unix()
	answer, err := t.read(ctx, func(ctx context.Context, q querier) ([]byte, error) {
		o := Outcome{Key: key}
		err := q.QueryRowContext(ctx, "SELECT request, coalesce(reply, ''), erased = 1 FROM outcomes WHERE key = $1 AND made > $2", key, oldest).
			Scan(&o.Request, &o.Reply, &o.Erased)
		if errors.Is(err, sql.ErrNoRows) {
			return []byte("null"), nil
		} else if err != nil {
			return nil, err
		}
		return json.Marshal(o)
	})
	if err == nil {
		err = json.Unmarshal(answer, &found)
	}
	return found, err
}

// Remember buffers the call's outcome, in place of any with its key.
func (t *Tx) Remember(o Outcome) { t.outcome = &o }

// Pending reports whether the call leaves a request waiting for approval, and whether it writes any other record.
func (t *Tx) Pending() (waits, writes bool) {
	for _, c := range t.changes {
		if c.collection != manifest.Requests {
			writes = true
		} else if c.body != nil {
			waits = true
		}
	}
	return waits, writes || len(t.streams) > 0 || t.forgets()
}

// keepOutcome writes what Remember buffered. Any reply can quote what is being erased, so an erasure takes them all.
func (t *Tx) keepOutcome(ctx context.Context, w *writer) error {
	var erased int64
	if t.forgets() {
		erased = 1
		if err := w.exec(ctx, "UPDATE outcomes SET reply = NULL WHERE reply IS NOT NULL"); err != nil {
			return err
		}
	}
	o, now := t.outcome, time.Now()
	if o == nil {
		return nil
	}
	var seq int64
	if _, err := w.run(ctx, "SELECT coalesce(max(seq), 0) + 1 FROM outcomes", nil, &seq); err != nil {
		return err
	}
	err := w.exec(ctx, "DELETE FROM outcomes WHERE key = $1 OR seq <= $2 OR made <= $3", o.Key, seq-maxOutcomes, now.Add(-outcomeLifetime).Unix())
	if err != nil {
		return err
	}
	if err := w.exec(ctx, "UPDATE outcomes SET reply = NULL WHERE seq = $1", seq-maxReplies); err != nil {
		return err
	}
	reply := sql.NullString{String: o.Reply, Valid: len(o.Reply) <= maxReplyBytes && !t.erasesRecords()}
	return w.exec(ctx, "INSERT INTO outcomes VALUES ($1, $2, $3, $4, $5, $6)", seq, o.Key, o.Request, now.Unix(), erased, reply)
}

// Finish repeats the steps that follow a commit, since the call that had this outcome may have died before them.
func (s *Store) Finish(ctx context.Context, o Outcome) error {
	db, err := s.open(ctx, false)
	if db == nil {
		return err
	}
	if err := s.writing.acquire(ctx); err != nil {
		return err
	}
	defer s.writing.release()
	if ctx = context.WithoutCancel(ctx); s.Publish != nil {
		err = s.publish(ctx, db, 0)
	}
	if err == nil && o.Erased {
		err = uncompacted(db.compact(ctx))
	}
	return err
}
