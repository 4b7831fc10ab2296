package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// ErrNotEmpty is why nothing is copied onto records.
var ErrNotEmpty = fault.New(fault.Storage, "It already holds records, and was not changed. Copy to a new folder or an empty database.")

// Copied says what a copy holds.
type Copied struct {
	Tenants    int `json:"tenants"` // counting the workspace's own records as one
	Records    int `json:"records"`
	References int `json:"references"`
	// Unchanged counts the tenants whose source had a digest, and so is known to be as it was backed up.
	Unchanged int `json:"unchanged"`
	// Damaged is the folder that keeps a damaged database which was replaced.
	Damaged string `json:"-"`
}

// sourceError is a fault of what was to be copied, found before the target was touched.
type sourceError struct{ error }

func (e sourceError) Error() string { return "the source: " + e.error.Error() }
func (e sourceError) Unwrap() error { return e.error }

// Copy copies every tenant of one store to another that is empty. It needs only Dir or URL
// of each, and no plugin. A tenant is read from one snapshot, so the source can be in use, and
// is written in one transaction, which commits only if it reads back the same.
// A tenant that cannot be read is left out and named in the error, and the others are still copied.
func Copy(ctx context.Context, from, to Options) (copied Copied, err error) {
	from = from.unmigrated()
	source, target := New(from), New(to) // open throughout, to keep their pools
	defer source.Close()
	defer target.Close()
	tenants, err := source.engine.tenants(ctx)
	if err == nil && len(tenants) == 0 {
		err = fault.New(fault.Storage, "There is no store there.")
	}
	if err != nil {
		return copied, sourceError{storageFault(err)}
	}
	if err := target.checkEmpty(ctx); err != nil {
		return copied, fmt.Errorf("the target: %w", storageFault(err))
	}
	var leftOut error
	for _, tenant := range tenants {
		one := newStore(from, tenant)
		to.Tenant = one.name()
		err := copied.add(ctx, one, newStore(to, tenant), false)
		if _, unreadable := errors.AsType[sourceError](err); unreadable && ctx.Err() == nil {
			if !isDamage(err) { // which says whose it is
				err = fmt.Errorf("%s: %w", cmp.Or(to.Tenant, tenant, "the workspace's own records"), err)
			}
			leftOut = errors.Join(leftOut, err)
		} else if err != nil && copied.Tenants > 0 {
			return copied, fmt.Errorf("the target holds only %d of %d tenants, so empty it before you try again: %w", copied.Tenants, len(tenants), err)
		} else if err != nil {
			return copied, err
		}
	}
	if leftOut != nil && copied.Tenants > 0 {
		return copied, fmt.Errorf("only %d of %d tenants were copied. Those are whole, and these were left out:\n%w",
			copied.Tenants, len(tenants), leftOut)
	}
	return copied, leftOut
}

func (s *Store) checkEmpty(ctx context.Context) error {
	tenants, err := s.engine.tenants(ctx)
	for i := 0; i < len(tenants) && err == nil; i++ {
		other := newStore(s.unmigrated(), tenants[i])
		var db database
		if db, err = other.open(ctx, false); db != nil {
			err = view(ctx, db, func(q *snapshot) error { return refuseUsed(ctx, q) })
		}
		other.Close()
	}
	return err
}

func refuseUsed(ctx context.Context, q querier) error {
	var used bool
	err := q.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM collections) OR EXISTS (SELECT 1 FROM records) OR EXISTS (SELECT 1 FROM journal)").Scan(&used)
	if used {
		return ErrNotEmpty
	}
	return err
}

// add copies one tenant, and closes both stores. With replace, what the target held is erased, or if damaged is kept aside.
func (c *Copied) add(ctx context.Context, source, target *Store, replace bool) error {
	defer source.Close()
	defer target.Close()
	hasDigest, err := source.checkSource(ctx)
	if err != nil {
		return sourceError{source.storageFault(err)}
	}
	if replace && isDamage(target.Verify(ctx)) {
		err = c.replaceDamaged(ctx, source, target)
	} else {
		err = c.transfer(ctx, source, target, replace)
	}
	if err != nil {
		return target.storageFault(err)
	}
	if hasDigest {
		c.Unchanged++
	}
	if f, ok := target.engine.(*folder); ok && f.Backup {
		f.close()
		if err := f.writeDigest(); err != nil {
			return fmt.Errorf("the copy was made, but its digest could not be written: %w", err)
		}
	}
	return nil
}

// checkSource reads all of a store before any is copied, so that damage leaves no empty tenant in the target.
func (s *Store) checkSource(ctx context.Context) (hasDigest bool, err error) {
	if f, ok := s.engine.(*folder); ok && f.Backup {
		if hasDigest, err = f.checkDigest(); err != nil {
			return hasDigest, err
		}
	}
	return hasDigest, s.Verify(ctx)
}

// transfer copies one tenant's rows in one transaction.
func (c *Copied) transfer(ctx context.Context, source, target *Store, replace bool) error {
	from, err := source.open(ctx, false)
	if from == nil {
		return err
	}
	to, err := target.open(ctx, true)
	if err != nil {
		return err
	}
	rows := map[string]int{}
	err = view(ctx, from, func(q *snapshot) error {
		return to.write(ctx, func(tx writeTx) (err error) {
			if !replace {
				err = refuseUsed(ctx, tx)
			}
			if err == nil {
				rows, err = target.newWriter(tx).replaceAll(ctx, q, source.engine)
			}
			return err
		})
	})
	if err != nil {
		return err
	}
	c.Tenants, c.Records, c.References = c.Tenants+1, c.Records+rows["records"], c.References+rows["refs"]
	if replace {
		return uncompacted(to.compact(ctx))
	}
	return nil
}
