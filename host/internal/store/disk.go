package store

import (
	"errors"
	"io/fs"
	"syscall"

	codes "modernc.org/sqlite/lib"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// diskProblem is a fault of the disk or the store's files, and what its operator can do about it.
type diskProblem struct{ cause, remedy string }

const (
	freeSpace = "Free some space there; no restart is needed."
	restore   = "Move the state folder aside and keep it. Then restore a backup with `proviso store copy BACKUP -`, or go on with an empty store."
)

// classifyDiskError recognises what can go wrong on a local disk. SQLite does not pass on the system's own error.
func classifyDiskError(err error) (t diskProblem, known bool) {
	if _, worded := errors.AsType[*fault.Error](err); worded {
		return t, false
	}
	if d, ok := errors.AsType[damage](err); ok {
		return diskProblem{"The store cannot be used because it is damaged: " + string(d) + ".", restore}, true
	}
	_, ofFile := errors.AsType[*fs.PathError](err) // and not of a connection to PostgreSQL
	switch code := codeOf(err); {
	case code == codes.SQLITE_CORRUPT:
		return classifyDiskError(damage(FileName + " is cut short, or part of it is overwritten"))
	case code == codes.SQLITE_NOTADB:
		return classifyDiskError(damage(FileName + " does not begin as a database does"))
	case code == codes.SQLITE_FULL, ofFile && errors.Is(err, syscall.ENOSPC):
		return diskProblem{"The disk that holds the state folder is full.", freeSpace}, true
	case code == codes.SQLITE_IOERR:
		return diskProblem{"The disk that holds the state folder is full, over a quota or failing.", freeSpace}, true
	case code == codes.SQLITE_READONLY, code == codes.SQLITE_CANTOPEN, ofFile && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)):
		return diskProblem{"The state folder cannot be written.", "Let the server's user write to it and to its files, or name another with --state DIR."}, true
	case code == codes.SQLITE_BUSY, errors.Is(err, errInUse):
		return diskProblem{"The store is in use.", "Wait for the program or the call that holds it."}, true
	}
	return t, false
}
