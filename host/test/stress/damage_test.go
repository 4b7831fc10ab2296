package stress_test

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// corruption returns a damaged form of a file's bytes, which it may change.
type corruption func([]byte) []byte

func cutTo(share float64) corruption {
	return func(data []byte) []byte { return data[:int(share*float64(len(data)))] }
}

func flipAt(share float64) corruption {
	return func(data []byte) []byte {
		data[int(share*float64(len(data)))] ^= 0xFF
		return data
	}
}

func overwrite(at, length int) corruption {
	return func(data []byte) []byte {
		copy(data[at:], bytes.Repeat([]byte{0xA5}, length))
		return data
	}
}

func (h corruption) file(t *testing.T, path string) {
	t.Helper()
	data, err := os.ReadFile(path)
	hosttest.Must(t, err)
	hosttest.Must(t, os.WriteFile(path, h(data), 0o600))
}

func verifyStore(t *testing.T, dir string) error {
	s := store.New(store.Options{Dir: dir})
	defer s.Close()
	return s.Verify(t.Context())
}

func TestStressDamagedCaches(t *testing.T) {
	hosttest.SkipIfShort(t, "it is a stress test")
	t.Parallel()
	s, root, home := newStress(t), t.TempDir(), t.TempDir()
	for n := range 5 {
		hosttest.Write(t, root, fmt.Sprintf("%d.md", n), fmt.Sprint("Page ", n))
	}
	l := newLauncher(t, root, "--plugins", "none", "--plugin", hosttest.TestPlugin(t, "probe"))
	l.env = append(l.env, hosttest.HomeEnv(home)...)
	// derived returns how many values a new server could not take from the cache.
	derived := func() int {
		p := l.start()
		defer p.Kill()
		result := p.MustCallTool("derive", "{}")
		hosttest.Contains(t, result.String(), `"changed":["0.md","1.md","2.md","3.md","4.md"]`)
		return len(result.GetList("fresh"))
	}
	derived()
	random := s.random(0)
	for round := range s.size(2, 8) {
		share := random.Float64()
		// Compiled code begins with a table of offsets, which wazero itself does not check.
		damage := []corruption{flipAt(share / 1000), cutTo(share), flipAt(share), overwrite(0, 64)}[round%4]
		damaged := map[string][]byte{}
		eachFile(t, home, func(path string, data []byte) {
			damaged[path] = damage(data)
			hosttest.Must(t, os.WriteFile(path, damaged[path], 0o600))
		})
		hosttest.Contains(t, fmt.Sprint(slices.Collect(maps.Keys(damaged))), "compiled", "derived")
		if derived() == 0 {
			t.Error("a damaged value was used")
		}
		eachFile(t, home, func(path string, data []byte) {
			if bytes.Equal(data, damaged[path]) {
				t.Errorf("%s is still damaged", path)
			}
		})
		if again := derived(); again > 0 {
			t.Errorf("%d values were not cached again", again)
		}
	}
}

// damagedStore is a server whose state folder is exchanged for damaged copies of it.
type damagedStore struct {
	hosttest.Rogue
	crashed string // as a kill leaves it, with every write in its log
	settled string // as a server leaves it when it stops
	backup  string // as `proviso store copy` makes it
}

const (
	writesBeforeDamage = 40
	databasePage       = 4096
)

func newDamagedStore(t *testing.T) damagedStore {
	w := damagedStore{hosttest.NewRogue(t), t.TempDir(), t.TempDir(), t.TempDir()}
	for n := range writesBeforeDamage {
		w.Allows("misbehave", "put", fmt.Sprintf(`notes {"id": "%0300d", "room": "hall"}`, n))
		if n == 0 {
			defer keepLog(t, w.Config.State)()
		}
	}
	hosttest.Must(t, os.CopyFS(w.crashed, os.DirFS(w.Config.State)))
	hosttest.Must(t, os.CopyFS(w.settled, os.DirFS(w.crashed)))
	hosttest.Must(t, verifyStore(t, w.settled)) // closing it empties the log
	_, err := store.Copy(t.Context(), store.Options{Dir: w.Config.State}, store.Options{Dir: w.backup})
	hosttest.Must(t, err)
	return w
}

// keepLog reads a store until release is called, so that no pause between writes empties its log.
func keepLog(t *testing.T, dir string) (release func()) {
	db, err := sql.Open("sqlite", filepath.Join(dir, store.FileName))
	hosttest.Must(t, err)
	tx, err := db.BeginTx(t.Context(), nil)
	hosttest.Must(t, err)
	hosttest.Must(t, tx.QueryRowContext(t.Context(), "SELECT count(*) FROM records").Scan(new(int)))
	return func() { hosttest.Must(t, errors.Join(tx.Rollback(), db.Close())) }
}

// replaceState replaces the state folder with a copy of another, in which one file is damaged.
func (w damagedStore) replaceState(original, file string, damage corruption) {
	hosttest.Must(w.T, os.RemoveAll(w.Config.State))
	hosttest.Must(w.T, os.CopyFS(w.Config.State, os.DirFS(original)))
	damage.file(w.T, filepath.Join(w.Config.State, file))
}

func (w damagedStore) refusal(tool, deed, with string) string {
	if _, err := w.CallTool(w.T.Context(), tool, hosttest.RogueArgs(deed, with)); err != nil {
		return call.AsRefusal(err).Code + ": " + err.Error()
	}
	return ""
}

// refuses checks that the damage is named and left as it is, and that the remedy which is named works.
func (w damagedStore) refuses(cause string) {
	w.T.Helper()
	before := storeBytes(w.T, w.Config.State)
	reading, writing := w.refusal("misbehave_reading", "query", "notes"), w.refusal("misbehave", "put", `log {"id": "late"}`)
	w.T.Log(reading)
	hosttest.Contains(w.T, reading, cause)
	for _, refusal := range []string{reading, writing} {
		hosttest.Contains(w.T, refusal, "STORE_ERROR", "it is damaged", "Nothing was written", "proviso store copy",
			"!"+w.Outside)
	}
	w.Allows("misbehave_storeless", "read", "data/open.txt")
	hosttest.Contains(w.T, fmt.Sprint(verifyStore(w.T, w.Config.State)), "it is damaged")
	if after := storeBytes(w.T, w.Config.State); after != before {
		w.T.Errorf("the damaged store changed from\n%sto\n%s", before, after)
	}

	hosttest.Must(w.T, os.Rename(w.Config.State, filepath.Join(w.T.TempDir(), "aside")))
	_, err := store.Copy(w.T.Context(), store.Options{Dir: w.backup}, store.Options{Dir: w.Config.State})
	hosttest.Must(w.T, err)
	if kept := w.kept(); kept != writesBeforeDamage {
		w.T.Errorf("the restored store has %d of %d records", kept, writesBeforeDamage)
	}
}

// kept checks that the store is sound and takes a write, and returns how many of the first writes it has.
func (w damagedStore) kept() int {
	w.T.Helper()
	w.Allows("misbehave", "put", `log {"id": "late"}`)
	hosttest.Must(w.T, verifyStore(w.T, w.Config.State))
	return strings.Count(hosttest.DumpRecords(w.T, w.Config.State), `{\"id\":\"000`)
}

func TestStressADamagedStore(t *testing.T) {
	hosttest.SkipIfShort(t, "it is a stress test")
	w, s := newDamagedStore(t), newStress(t)
	const database, log = store.FileName, store.FileName + "-wal"
	random := s.random(0)
	for range s.size(1, 25) {
		share := 0.9 * random.Float64()
		for _, c := range []struct {
			original, file string
			damage         corruption
			cause          string
		}{
			{w.settled, database, cutTo(0), "is empty"},
			{w.crashed, database, cutTo(0), "is empty"},
			{w.settled, database, cutTo(0.05 + share), "cut short"},
			{w.settled, database, overwrite(0, 100), "does not begin as a database"},
			{w.settled, database, func([]byte) []byte { return []byte(strings.Repeat("A shopping list.\n", 50)) }, "does not begin as a database"},
			{w.settled, database, overwrite(databasePage, databasePage), "overwritten"}, // the root of the records
			{w.crashed, log, overwrite(0, 32), "latest writes"},
			{w.crashed, log, flipAt(share), "latest writes"},
		} {
			w.replaceState(c.original, c.file, c.damage)
			w.refuses(c.cause)
		}

		// A log that is cut short is what a crash leaves, so the writes that are whole in it are served.
		w.replaceState(w.crashed, log, cutTo(0.5+share/2))
		if kept := w.kept(); kept == 0 || kept == writesBeforeDamage {
			t.Errorf("%d of %d writes were kept from part of the log", kept, writesBeforeDamage)
		}
	}
}

func TestStressEveryOverwrittenPageIsFound(t *testing.T) {
	hosttest.SkipIfShort(t, "it is a stress test")
	w := newDamagedStore(t)
	info, err := os.Stat(filepath.Join(w.settled, store.FileName))
	hosttest.Must(t, err)
	for at := 0; at < int(info.Size()); at += databasePage {
		w.replaceState(w.settled, store.FileName, overwrite(at, databasePage))
		before, met := storeBytes(t, w.Config.State), w.refusal("misbehave_reading", "query", "notes")
		if met != "" { // a call reads only some pages
			hosttest.Contains(t, met, "it is damaged")
			hosttest.Contains(t, w.refusal("misbehave", "put", `log {"id": "late"}`), "it is damaged")
		}
		hosttest.Contains(t, fmt.Sprint(at/databasePage, verifyStore(t, w.Config.State)), "it is damaged")
		if after := storeBytes(t, w.Config.State); after != before {
			t.Errorf("with page %d overwritten, the store changed from\n%sto\n%s", at/databasePage, before, after)
		}
	}
}
