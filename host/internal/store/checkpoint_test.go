package store_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func listIDs(t *testing.T, tx *store.Tx) string { return ask(t, tx, "list", `"fields":["id"]`) }

// idsInCopy reads a copy of a store's database, without the files beside it.
func idsInCopy(t *testing.T, dir string) string {
	data, err := os.ReadFile(filepath.Join(dir, store.FileName))
	hosttest.Must(t, err)
	copied := t.TempDir()
	hosttest.Must(t, os.WriteFile(filepath.Join(copied, store.FileName), data, 0o600))
	s := open(t, store.Options{Dir: copied})
	hosttest.Must(t, s.Verify(t.Context()))
	return listIDs(t, begin(t, s))
}

func TestTheDatabaseAloneIsWholeOnceWritesGoQuiet(t *testing.T) {
	server := open(t, store.Options{Dir: t.TempDir()})
	put(t, server, `{"id":"a","room":"hall"}`)
	command := store.New(server.Options)
	put(t, command, `{"id":"b","room":"hall"}`)
	command.Close()
	hosttest.Contains(t, idsInCopy(t, server.Dir), `"a"`, `"b"`)

	reader := begin(t, server)
	listIDs(t, reader)
	command = store.New(server.Options)
	put(t, command, `{"id":"c","room":"hall"}`)
	command.Close() // the reader holds its checkpoint back
	reader.Close()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if log, err := os.Stat(filepath.Join(server.Dir, store.FileName+"-wal")); err == nil && log.Size() == 0 {
			break
		}
	}
	hosttest.Contains(t, idsInCopy(t, server.Dir), `"c"`)
}

func TestAStoreOnANetworkKeepsNoLog(t *testing.T) {
	moved := open(t, store.Options{Dir: t.TempDir()})
	put(t, moved, `{"id":"a","room":"hall"}`)
	moved.Close()
	check := func(t *testing.T, id string) {
		s := open(t, moved.Options)
		reader := begin(t, s)
		hosttest.Contains(t, listIDs(t, reader), `"a"`)
		put(t, open(t, s.Options), `{"id":"`+id+`","room":"hall"}`) // a call under way must not block it
		if got := listIDs(t, reader); got != fault.Conflict {
			t.Errorf("a call read from two states of the store: %s", got)
		}
		if beside, _ := filepath.Glob(filepath.Join(s.Dir, store.FileName+"-*")); beside != nil {
			t.Errorf("there are %q", beside)
		}
		hosttest.Contains(t, idsInCopy(t, s.Dir), id)
	}
	t.Run("over the network", func(t *testing.T) { store.OnNetwork(t); check(t, "far") })
	t.Run("on the machine that shares it", func(t *testing.T) { check(t, "near") })
}
