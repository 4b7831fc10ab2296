package store

import (
	"context"
	"database/sql"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// quietPeriod is how long the write-ahead log must be unchanged before it is moved into the database.
const quietPeriod = time.Second

// checkpointer empties the write-ahead log once writes go quiet, so that a copy of the database alone is whole.
// SQLite itself does that only for a long log, and when the last process closes it.
type checkpointer struct {
	db   *sql.DB
	file string
	safe func() bool // whether the files may be written to

	due atomic.Bool // a timer is running

	mu     sync.Mutex // held during a checkpoint
	closed bool
}

// schedule is called after each transaction. A reader counts too: it may have held back another process's checkpoint.
func (c *checkpointer) schedule() {
	if c.due.CompareAndSwap(false, true) {
		time.AfterFunc(quietPeriod, c.runIfQuiet)
	}
}

func (c *checkpointer) runIfQuiet() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.due.Store(false)
	changed, pending := c.pending()
	if pending && (time.Since(changed).Abs() < quietPeriod || c.run()) {
		c.schedule()
	}
}

// pending reports whether there is a log to move, and when it last changed.
func (c *checkpointer) pending() (time.Time, bool) {
	log, err := os.Stat(c.file + "-wal")
	if c.closed || c.db == nil || err != nil || log.Size() == 0 || !c.safe() {
		return time.Time{}, false
	}
	return log.ModTime(), true
}

// run reports whether a transaction was in its way. If it fails, the log keeps every commit until the next try.
func (c *checkpointer) run() (busy bool) {
	ctx := context.Background()
	conn, err := c.db.Conn(ctx)
	if err != nil {
		return false
	}
	defer conn.Close()
	// Truncating takes the write lock, so it follows the copying, and must not wait for readers.
	if _, err := conn.ExecContext(ctx, "PRAGMA wal_checkpoint(PASSIVE); PRAGMA busy_timeout(0)"); err == nil {
		busy, _ = truncateLog(ctx, conn)
	}
	_, _ = conn.ExecContext(ctx, "PRAGMA "+busyTimeout) // it touches no file
	return busy
}

// close makes a last checkpoint, since another process may keep the database open.
func (c *checkpointer) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, pending := c.pending(); pending {
		c.run()
	}
	c.closed = true
}

func truncateLog(ctx context.Context, q querier) (busy bool, err error) {
	var frames, moved int
	err = q.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &frames, &moved)
	return busy, err
}
