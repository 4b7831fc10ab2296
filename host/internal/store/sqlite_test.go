package store_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/store"
)

func TestADatabaseThatIsNotOursToReadIsLeftUntouched(t *testing.T) {
	for change, want := range map[string]string{
		"PRAGMA user_version = 99":  "Upgrade Proviso",
		"PRAGMA application_id = 1": "not Proviso's database",
		"CREATE TRIGGER t AFTER INSERT ON records BEGIN DELETE FROM records; END": "not Proviso's database",
	} {
		s := open(t, store.Options{Dir: t.TempDir()})
		put(t, s, `{"id":"a","room":"hall"}`)
		s.Close()
		db, _ := sql.Open("sqlite", filepath.Join(s.Dir, store.FileName))
		if _, err := db.ExecContext(t.Context(), change); err != nil || db.Close() != nil {
			t.Fatal(err)
		}
		before, _ := os.ReadFile(filepath.Join(s.Dir, store.FileName))
		err := open(t, s.Options).Recover(t.Context())
		if after, _ := os.ReadFile(filepath.Join(s.Dir, store.FileName)); err == nil || !strings.Contains(err.Error(), want) || string(after) != string(before) {
			t.Errorf("after %s: %v", change, err)
		}
	}
}

func TestAWriteAfterTheFolderWasRemovedIsNotLost(t *testing.T) {
	s := open(t, store.Options{Dir: filepath.Join(t.TempDir(), "state")})
	put(t, s, `{"id":"a","room":"hall"}`)
	if err := os.RemoveAll(s.Dir); err != nil {
		t.Skip("this system does not remove open files")
	}
	put(t, s, `{"id":"b","room":"hall"}`)
	if got := ask(t, begin(t, open(t, s.Options)), "list", `"fields":["id"]`); got != `{"records":[{"id":"b"}]}` {
		t.Errorf("got %s", got)
	}
}
