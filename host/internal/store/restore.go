package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// CopyTenant is Copy for one tenant, which as can give another name. With replace,
// what the target holds for that tenant is erased, and otherwise it must hold nothing.
func CopyTenant(ctx context.Context, from, to Options, tenant, as string, replace bool) (copied Copied, err error) {
	source, id, err := findTenant(ctx, from.unmigrated(), tenant)
	if err != nil {
		return copied, sourceError{err}
	}
	if to.Tenant = source.name(); as != "" {
		to.Tenant, id = as, TenantID(as)
	}
	if err = copied.add(ctx, source, newStore(to, id), replace); err == nil && copied.Tenants == 0 {
		err = sourceError{fault.New(fault.Storage, "The tenant's folder has no %s.", FileName)}
	}
	return copied, err
}

// CopyOwn is CopyTenant for the workspace's own records.
func CopyOwn(ctx context.Context, from, to Options, replace bool) (copied Copied, err error) {
	source := newStore(from.unmigrated(), "")
	defer source.Close()
	tenants, err := source.engine.tenants(ctx)
	if err == nil && !slices.Contains(tenants, "") {
		err = fault.New(fault.Storage, "It has none of the workspace's own records.")
	}
	if err != nil {
		return copied, sourceError{storageFault(err)}
	}
	err = copied.add(ctx, newStore(from.unmigrated(), ""), newStore(to, ""), replace)
	return copied, err
}

// replaceDamaged copies to a new database, and only then moves the target's files into a folder beside it.
// The target's own folder stays, so a server needs no restart, and deleting the tenant takes those files too.
func (c *Copied) replaceDamaged(ctx context.Context, source, target *Store) error {
	if exists, err := source.Exists(ctx); !exists {
		return err
	}
	target.engine.close()
	staging, err := os.MkdirTemp(target.Dir, "restoring-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	staged := newStore(Options{Dir: staging, Tenant: target.Tenant}, "")
	err = c.transfer(ctx, source, staged, false)
	if staged.Close(); err != nil {
		return err
	}
	restored, file := filepath.Join(staging, FileName), filepath.Join(target.Dir, FileName)
	if _, err := os.Lstat(restored + "-wal"); err == nil {
		return fault.New(fault.Storage, "The restored database could not be finished; the disk may be full. Nothing was replaced.")
	}
	if c.Damaged, err = os.MkdirTemp(target.Dir, "damaged-"+time.Now().UTC().Format("20060102")+"-"); err != nil {
		return err
	}
	if err := os.Rename(file, filepath.Join(c.Damaged, FileName)); err != nil {
		return err
	}
	if err := createOnce(file); err != nil { // an empty one is refused, so no server starts afresh beside the old log
		return err
	}
	for _, suffix := range []string{"-wal", "-shm", "-journal", digestSuffix} {
		err := os.Rename(file+suffix, filepath.Join(c.Damaged, FileName+suffix))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return os.Rename(restored, file)
}
