package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"

	codes "modernc.org/sqlite/lib"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// creatingSuffix ends the name of a mark that stands beside a new database until it has its tables.
const creatingSuffix = "-new"

// damage says what is wrong with the store's files.
type damage string

func (d damage) Error() string { return string(d) }

// checkFiles finds the damage that SQLite would pass over in silence, and then write over.
func checkFiles(file string) error {
	// Each looks twice, since another process may be writing.
	if isEmpty(file) && !isEmpty(file+creatingSuffix) && isEmpty(file) {
		return damage(FileName + " is empty")
	}
	if at := breakInLog(file); at >= 0 && at == breakInLog(file) {
		return damage("part of " + FileName + "-wal, which holds the latest writes, is overwritten")
	}
	return nil
}

// breakInLog is firstBreak for a database's log. SQLite keeps no lock on that file, so closing it drops none.
func breakInLog(file string) int {
	log, err := os.Open(file + "-wal")
	if err != nil {
		return -1
	}
	defer log.Close()
	return firstBreak(log)
}

// Verify reads all of a SQLite store, and returns an error if it is damaged. PostgreSQL checks its own files.
func (s *Store) Verify(ctx context.Context) error {
	db, err := s.open(ctx, false)
	if file, ok := db.(*sqliteFile); ok {
		var verdict string
		if err = file.db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); err == nil && verdict != "ok" {
			err = errors.Join(damage("part of "+FileName+" is overwritten"), errors.New(verdict))
		}
	}
	if err == nil {
		s.suspect.Store(false)
	}
	return s.recordDamage(err)
}

// recordDamage wraps err as a storage fault. After corruption, no more is written.
func (s *Store) recordDamage(err error) error {
	if isDamage(err) {
		s.suspect.Store(true)
	}
	return s.storageFault(err)
}

// plainWord matches a name that needs no quotes in any shell.
var plainWord = regexp.MustCompile(`^\w[\w.@-]*$`)

// storageFault also says whose records are damaged, with a remedy that touches nobody else's.
func (s *Store) storageFault(err error) error {
	d, damaged := damageIn(err)
	if _, worded := errors.AsType[*fault.Error](err); worded || !damaged {
		return storageFault(err)
	}
	whose, argument, backup := "The workspace's own store", "--workspace", "`proviso store copy`"
	if s.id != "" {
		whose, argument = fmt.Sprintf("The store of the tenant %q", cmp.Or(s.name(), s.id)), s.id
		backup += " or `proviso tenant backup`"
		if plainWord.MatchString(s.name()) {
			argument = s.name()
		}
	}
	remedy := fmt.Sprintf("The operator can restore what %s made with `proviso tenant restore %s BACKUP --replace`, "+
		"which keeps the damaged files and changes no other tenant.", backup, argument)
	if s.Backup {
		whose, remedy = whose+" in "+s.Dir, "Use another backup."
	}
	return fault.New(fault.Storage, "%s cannot be used because it is damaged: %s. Nothing was written. %s", whose, d, remedy).
		Because(fmt.Errorf("%s is damaged: %w", whose, err))
}

// damageIn returns the damage that an error tells of, if any.
func damageIn(err error) (damage, bool) {
	switch codeOf(err) {
	case codes.SQLITE_CORRUPT:
		return FileName + " is cut short, or part of it is overwritten", true
	case codes.SQLITE_NOTADB:
		return FileName + " does not begin as a database does", true
	}
	return errors.AsType[damage](err)
}

func isDamage(err error) bool {
	_, found := damageIn(err)
	return found
}
