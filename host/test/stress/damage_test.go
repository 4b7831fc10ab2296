package e2e

import (
	"bytes"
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

// harm returns a damaged form of a file's bytes, which it may change.
type harm func([]byte) []byte

func cutTo(share float64) harm {
	return func(data []byte) []byte { return data[:int(share*float64(len(data)))] }
}

func flipAt(share float64) harm {
	return func(data []byte) []byte {
		data[int(share*float64(len(data)))] ^= 0xFF
		return data
	}
}

func overwrite(at, length int) harm {
	return func(data []byte) []byte {
		copy(data[at:], bytes.Repeat([]byte{0xA5}, length))
		return data
	}
}

func (h harm) file(t *testing.T, path string) {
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
	t.Parallel()
	s, root, home := newStress(t), t.TempDir(), t.TempDir()
	for n := range 5 {
		hosttest.Write(t, root, fmt.Sprintf("%d.md", n), fmt.Sprint("Page ", n))
	}
	l := newLauncher(t, root, "--plugins", "none", "--plugin", hosttest.Plugin(t, "testdata/probe"))
	l.env = append(l.env, homeAt(home)...)
	// derived returns how many values a new server could not take from the cache.
	derived := func() int {
		p := l.start()
		defer p.crash()
		result := p.result("derive", "{}")
		holds(t, result.String(), `"changed":["0.md","1.md","2.md","3.md","4.md"]`)
		return len(result.GetList("fresh"))
	}
	derived()
	random := s.random(0)
	for round := range s.size(2, 8) {
		share := random.Float64()
		// Compiled code begins with a table of offsets, which wazero itself does not check.
		damage := []harm{flipAt(share / 1000), cutTo(share), flipAt(share), overwrite(0, 64)}[round%4]
		damaged := map[string][]byte{}
		eachFile(t, home, func(path string, data []byte) {
			damaged[path] = damage(data)
			hosttest.Must(t, os.WriteFile(path, damaged[path], 0o600))
		})
		holds(t, fmt.Sprint(slices.Collect(maps.Keys(damaged))), "compiled", "derived")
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

// wreck is a server whose state folder is exchanged for damaged copies of it.
type wreck struct {
	cell
	crashed string // as a kill leaves it, with every write in its log
	settled string // as a server leaves it when it stops
	backup  string // as `proviso store copy` makes it
}

const (
	writesBeforeDamage = 40
	databasePage       = 4096
)

func newWreck(t *testing.T) wreck {
	w := wreck{newCell(t), t.TempDir(), t.TempDir(), t.TempDir()}
	for n := range writesBeforeDamage {
		w.allows("misbehave", "put", fmt.Sprintf(`notes {"id": "%0300d", "room": "hall"}`, n))
	}
	hosttest.Must(t, os.CopyFS(w.crashed, os.DirFS(w.Config.State)))
	hosttest.Must(t, os.CopyFS(w.settled, os.DirFS(w.crashed)))
	hosttest.Must(t, verifyStore(t, w.settled)) // closing it empties the log
	_, err := store.Copy(t.Context(), store.Options{Dir: w.Config.State}, store.Options{Dir: w.backup})
	hosttest.Must(t, err)
	return w
}

// become replaces the state folder with a copy of another, in which one file is damaged.
func (w wreck) become(original, file string, damage harm) {
	hosttest.Must(w.t, os.RemoveAll(w.Config.State))
	hosttest.Must(w.t, os.CopyFS(w.Config.State, os.DirFS(original)))
	damage.file(w.t, filepath.Join(w.Config.State, file))
}

func (w wreck) refusal(tool, deed, with string) string {
	if _, err := w.CallTool(w.t.Context(), tool, arguments(deed, with)); err != nil {
		return call.AsRefusal(err).Code + ": " + err.Error()
	}
	return ""
}

// refuses checks that the damage is named and left as it is, and that the remedy which is named works.
func (w wreck) refuses(cause string) {
	w.t.Helper()
	before := storeBytes(w.t, w.Config.State)
	reading, writing := w.refusal("misbehave_reading", "query", "notes"), w.refusal("misbehave", "put", `log {"id": "late"}`)
	w.t.Log(reading)
	holds(w.t, reading, cause)
	for _, refusal := range []string{reading, writing} {
		holds(w.t, refusal, "STORE_ERROR", "it is damaged", "Nothing was written", "proviso store copy", "!"+w.outside)
	}
	w.allows("misbehave_storeless", "read", "data/open.txt")
	holds(w.t, fmt.Sprint(verifyStore(w.t, w.Config.State)), "it is damaged")
	if after := storeBytes(w.t, w.Config.State); after != before {
		w.t.Errorf("the damaged store changed from\n%sto\n%s", before, after)
	}

	hosttest.Must(w.t, os.Rename(w.Config.State, filepath.Join(w.t.TempDir(), "aside")))
	_, err := store.Copy(w.t.Context(), store.Options{Dir: w.backup}, store.Options{Dir: w.Config.State})
	hosttest.Must(w.t, err)
	if kept := w.kept(); kept != writesBeforeDamage {
		w.t.Errorf("the restored store has %d of %d records", kept, writesBeforeDamage)
	}
}

// kept checks that the store is sound and takes a write, and returns how many of the first writes it has.
func (w wreck) kept() int {
	w.t.Helper()
	w.allows("misbehave", "put", `log {"id": "late"}`)
	hosttest.Must(w.t, verifyStore(w.t, w.Config.State))
	return strings.Count(records(w.t, filepath.Join(w.Config.State, store.FileName)), `{\"id\":\"000`)
}

func TestStressADamagedStore(t *testing.T) {
	w, s := newWreck(t), newStress(t)
	const database, log = store.FileName, store.FileName + "-wal"
	random := s.random(0)
	for range s.size(1, 25) {
		share := 0.9 * random.Float64()
		for _, c := range []struct {
			original, file string
			damage         harm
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
			w.become(c.original, c.file, c.damage)
			w.refuses(c.cause)
		}

		// A log that is cut short is what a crash leaves, so the writes that are whole in it are served.
		w.become(w.crashed, log, cutTo(0.5+share/2))
		if kept := w.kept(); kept == 0 || kept == writesBeforeDamage {
			t.Errorf("%d of %d writes were kept from part of the log", kept, writesBeforeDamage)
		}
	}
}

func TestStressEveryOverwrittenPageIsFound(t *testing.T) {
	w := newWreck(t)
	info, err := os.Stat(filepath.Join(w.settled, store.FileName))
	hosttest.Must(t, err)
	for at := 0; at < int(info.Size()); at += databasePage {
		w.become(w.settled, store.FileName, overwrite(at, databasePage))
		before, met := storeBytes(t, w.Config.State), w.refusal("misbehave_reading", "query", "notes")
		if met != "" { // a call reads only some pages
			holds(t, met, "it is damaged")
			holds(t, w.refusal("misbehave", "put", `log {"id": "late"}`), "it is damaged")
		}
		holds(t, fmt.Sprint(at/databasePage, verifyStore(t, w.Config.State)), "it is damaged")
		if after := storeBytes(t, w.Config.State); after != before {
			t.Errorf("with page %d overwritten, the store changed from\n%sto\n%s", at/databasePage, before, after)
		}
	}
}
