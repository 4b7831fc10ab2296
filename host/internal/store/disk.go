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
	freeSpace   = "Free some space there; no restart is needed."
	allowWrites = "If it was moved or replaced while an HTTP server ran, restart the server. " +
		"Otherwise let the server's user write to it and to its files, or name another with --state DIR."
)

// classifyDiskError recognises what can go wrong on a local disk. SQLite does not pass on the system's own error.
func classifyDiskError(err error) (t diskProblem, known bool) {
	if _, worded := errors.AsType[*fault.Error](err); worded {
		return t, false
	}
	if d, ok := damageIn(err); ok { // [Store.storageFault] knows whose it is, and so the command
		return diskProblem{"The store cannot be used because it is damaged: " + string(d) + ".", "Restore it with `proviso tenant restore`."}, true
	}
	_, ofFile := errors.AsType[*fs.PathError](err) // and not of a connection to PostgreSQL
	switch code := codeOf(err); {
	case code == codes.SQLITE_FULL, ofFile && errors.Is(err, syscall.ENOSPC):
		return diskProblem{"The disk that holds the state folder is full.", freeSpace}, true
	case code == codes.SQLITE_IOERR:
		return diskProblem{"The disk that holds the state folder is full, over a quota or failing.", freeSpace}, true
	case code == codes.SQLITE_READONLY, code == codes.SQLITE_CANTOPEN, ofFile && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)):
		return diskProblem{"The state folder cannot be written.", allowWrites}, true
	case code == codes.SQLITE_BUSY, errors.Is(err, errInUse):
		return diskProblem{"The store is in use.", "Wait for the program or the call that holds it."}, true
	}
	return t, false
}
