package store

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/proviso-mcp/proviso/host/internal/base/atomicfile"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

const tenantsFolder = "tenants"

var errLinked = fault.New(fault.Storage, "The state folder, or the database in it, is a link or a special file. Remove it, or pass --state DIR.")

// folder is the engine that keeps a tenant's records in a SQLite file.
type folder struct {
	Options
	sqliteDialect
	suspect *atomic.Bool // see Store
	db      *sqliteFile
	opened  fs.FileInfo
}

func (f *folder) file() string { return filepath.Join(f.Dir, FileName) }

func (f *folder) open(ctx context.Context, create bool) (database, error) {
	info, err := os.Lstat(f.file())
	if f.db != nil {
		if err == nil && os.SameFile(info, f.opened) {
			return f.db, nil
		}
		f.close() // the file was removed or replaced, and writes to the old one would be lost
	}
	if errors.Is(err, fs.ErrNotExist) && !create {
		return nil, nil
	}
	if err := f.prepare(); err != nil {
		return nil, err
	}
	if !f.keepFormat {
		f.keepName()
	}
	if err := checkFiles(f.file()); err != nil {
		return nil, err
	}
	if !f.keepFormat && !f.Backup {
		_ = os.Remove(f.file() + digestSuffix) // a backup that is served is a backup no longer
	}
	db, err := openFile(ctx, f.file(), f.Options)
	if err != nil {
		return nil, err
	}
	_ = os.Remove(f.file() + creatingSuffix) // if there is one
	opened, err := os.Lstat(f.file())
	if err != nil {
		db.close()
		return nil, err
	}
	db.checkpoints = checkpointer{db: db.db, file: f.file(), safe: func() bool {
		now, err := os.Lstat(f.file())
		return err == nil && os.SameFile(now, opened) && !f.suspect.Load()
	}}
	db.checkpoints.schedule() // a crash may have left a log
	f.db, f.opened = db, opened
	return db, nil
}

// makeDir makes the folder, or checks that it leads nowhere else.
func (f *folder) makeDir() error {
	if f.Untrusted != nil {
		dirs := []string{f.Dir}
		if above := filepath.Dir(f.Dir); filepath.Base(above) == tenantsFolder && isTenant(filepath.Base(f.Dir)) {
			dirs = append(dirs, above, filepath.Dir(above))
		}
		for _, dir := range dirs {
			if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
				return errLinked
			}
		}
		if err := f.Untrusted.Check(); err != nil {
			return err
		}
	}
	return os.MkdirAll(f.Dir, 0o700)
}

// prepare makes the folder and an empty file, unless they are there.
func (f *folder) prepare() error {
	if err := f.makeDir(); err != nil {
		return err
	}
	for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
		if info, err := os.Lstat(f.file() + suffix); err == nil && !confine.IsFile(info.Mode()) {
			return errLinked
		}
	}
	if err := f.ignoreInGit(); err != nil {
		return err
	}
	if _, err := os.Lstat(f.file()); err == nil {
		return nil
	}
	if err := createOnce(f.file() + creatingSuffix); err != nil {
		return err
	}
	return createOnce(f.file()) // so that it is private, whatever the folder is
}

// ignoreInGit leaves alone a folder that the operator chose and that holds other things.
func (f *folder) ignoreInGit() error {
	const everything = "*\n"
	file := filepath.Join(f.Dir, ".gitignore")
	if f.Untrusted == nil && !isUnused(f.Dir) {
		return nil
	}
	if info, err := os.Lstat(file); err == nil && confine.IsFile(info.Mode()) && info.Size() == int64(len(everything)) {
		if has, _ := os.ReadFile(file); string(has) == everything {
			return nil
		}
	}
	_ = os.Remove(file) // it may be a link
	return os.WriteFile(file, []byte(everything), 0o600)
}

// isUnused reports whether a folder holds nothing, or only the empty .gitignore that a full disk or a crash leaves.
func isUnused(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return len(entries) == 0 || len(entries) == 1 && isEmpty(filepath.Join(dir, ".gitignore"))
}

func isEmpty(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && confine.IsFile(info.Mode()) && info.Size() == 0
}

func createOnce(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

func (f *folder) tenants(context.Context) (found []string, err error) {
	entries, err := os.ReadDir(filepath.Join(f.Dir, tenantsFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if _, err := os.Lstat(f.file()); err == nil {
		found = append(found, "")
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if isTenant(entry.Name()) {
			found = append(found, entry.Name())
		}
	}
	return found, nil
}

func (f *folder) probe(context.Context) error {
	if err := f.makeDir(); err != nil {
		return err
	}
	return atomicfile.Probe(f.Dir)
}

func (f *folder) diskBytes(context.Context) (total int64, _ error) {
	for _, suffix := range []string{"", "-wal"} {
		if info, err := os.Lstat(f.file() + suffix); err == nil {
			total += info.Size()
		}
	}
	return total, nil
}

// remove renames the folder first, so that no process finds a database without its log, or a log without its database.
func (f *folder) remove(context.Context) error {
	f.close()
	aside := f.Dir + "-deleted-" + rand.Text()
	if err := os.Rename(f.Dir, aside); err != nil {
		return err
	}
	return os.RemoveAll(aside)
}

func (f *folder) close() {
	if f.db != nil {
		f.db.close()
		f.db = nil
	}
}
