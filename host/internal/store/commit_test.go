package store_test

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func testReadingAgain(t *testing.T, at store.Options) {
	s := open(t, at) // the first round finds no database
	for i, c := range []struct {
		room string
		want error
	}{{"hall", store.ErrStale}, {"attic", nil}, {"hall", store.ErrStale}} {
		tx := begin(t, s)
		before := ask(t, tx, "count", `"scope":"hall"`)
		ask(t, tx, "put", fmt.Sprintf(`"records":[{"id":"mine%d","room":"cellar"}]`, i))
		put(t, s, fmt.Sprintf(`{"id":"other%d","room":%q}`, i, c.room))
		// On a network no snapshot is kept, so a read that would disagree with an earlier one is refused.
		refused := strings.Contains(t.Name(), "network") && c.want != nil
		if again := ask(t, tx, "count", `"scope":"hall"`); again != before && (!refused || again != fault.Conflict) {
			t.Errorf("the snapshot moved from %s to %s", before, again)
		}
		if err := tx.Commit(t.Context(), nil); !errors.Is(err, c.want) {
			t.Errorf("beside a write to the %s: got %v, want %v", c.room, err, c.want)
		}
	}
	answers(t, s, []exchange{{"list", ids + `"scope":"cellar"`, `{"records":[{"id":"mine1"}]}`}})
}

func testReferences(t *testing.T, at store.Options) {
	s := open(t, at)
	put(t, s, `{"id":"a","room":"hall"},{"id":"b","room":"hall","body":"old"},{"id":"c","room":"hall","body":"gone"}`)
	hosttest.Must(t, putIn(t, s, "q.remarks", `{"id":"r","room":"hall","note":"a"}`))
	says(t, putIn(t, s, "q.remarks", `{"id":"fine","room":"hall","note":"a"},{"id":"s","room":"hall","note":"none"}`), "not in p.notes")
	says(t, putIn(t, s, "q.remarks", `{"id":"s","room":"attic","note":"a"}`), "not in p.notes for this room")
	says(t, putIn(t, s, "q.remarks", `{"id":"r","room":"hall","note":"b"}`), "append-only")
	says(t, putIn(t, s, "p.notes", `{"id":"a","room":"attic"}`), "cannot move")
	says(t, change(t, s, "delete", "p.notes", `"ids":["b","a"]`), "while a record in q.remarks refers to it")
	hosttest.Must(t, change(t, s, "delete", "p.notes", `"ids":["c","none"]`))
	put(t, s, `{"id":"d","room":"hall"},{"id":"b","room":"hall","body":"new"}`)
	answers(t, s, []exchange{
		{"list", ids + `"limit":9`, `{"records":[{"id":"a"},{"id":"b"},{"id":"d"}]}`},
		{"count", `"search":"old gone"`, `{"total":0}`},
		{"count", `"search":"new"`, `{"total":1}`},
		{"count", `"collection":"q.remarks"`, `{"total":1}`},
	})
}

func testJournal(t *testing.T, at store.Options) {
	at.Publish = func(string, string, []byte) error { return errors.New("no power") }
	for _, text := range []string{"older", "a\x00\xff"} {
		says(t, begin(t, open(t, at)).Commit(t.Context(), map[string][]byte{"out/a": []byte(text), "out/empty": nil}), "not in place yet")
	}
	var published []string
	at.Publish = func(plugin, path string, data []byte) error {
		published = append(published, fmt.Sprint(plugin, " ", path, " ", string(data)))
		return nil
	}
	elsewhere := at
	elsewhere.Dir = t.TempDir()
	if hosttest.Must(t, open(t, elsewhere).Recover(t.Context())); published != nil {
		t.Errorf("a replica with another disk took %q", published)
	}
	for range 2 {
		hosttest.Must(t, open(t, at).Recover(t.Context()))
	}
	if !slices.Equal(published, []string{"p out/a a\x00\xff", "p out/empty "}) {
		t.Errorf("published %q", published)
	}
}

func testUpgrade(t *testing.T, at store.Options) {
	old := open(t, at)
	put(t, old, `{"id":"a","room":"hall","body":"one"},{"id":"b","room":"hall","body":"two"}`)
	at.Collections = collections()
	notes := at.Collections["p.notes"]
	notes.Version, notes.MigratesFrom, notes.Indexes, notes.Search = 1, []int{0}, []string{"note"}, []string{"note"}
	at.Collections["p.notes"] = notes
	s := open(t, at)
	outdated := func(s *store.Store) bool {
		tx := begin(t, s)
		defer tx.Close()
		is, err := tx.Outdated(t.Context())
		hosttest.Must(t, err)
		return is
	}
	upgrade := store.Upgrade{
		Plugin: "p", Rehearse: true, CheckClaims: func([]*jsontree.Value) error { return nil },
		Convert: func(_ string, _ int, records []*jsontree.Value) ([]*jsontree.Value, error) {
			for _, r := range records {
				r.Set("note", jsontree.NewString("was "+r.GetString("body")))
			}
			return records, nil
		},
	}
	if hosttest.Must(t, s.Upgrade(t.Context(), upgrade)); !outdated(s) || outdated(old) {
		t.Error("a rehearsal changed the declaration")
	}
	upgrade.Rehearse = false
	if hosttest.Must(t, s.Upgrade(t.Context(), upgrade)); outdated(s) || !outdated(old) {
		t.Error("the upgrade left the declaration as it was")
	}
	says(t, old.Upgrade(t.Context(), upgrade), "Use a newer one")
	answers(t, s, []exchange{{"list", ids + `"where":{"note":"was two"},"search":"two"`, `{"records":[{"id":"b"}]}`}})
}

// confide stores some words, with copies in another plugin's record and in the host's.
func confide(t *testing.T, s *store.Store) {
	t.Helper()
	const body = `"room":"hall","body":"the zanzibar ferry was slower than the form at the desk"`
	put(t, s, `{"id":"a","who":"Quarn",`+body+`},{"id":"b","room":"attic","body":"stays"}`)
	hosttest.Must(t, putIn(t, s, "q.remarks", `{"id":"r","note":"a",`+body+`}`))
	hosttest.Must(t, putIn(t, s, "host.asked", `{"id":"ours","plugin":"p","extra":"\u0000",`+body+`},{"id":"theirs","plugin":"q","room":"hall"}`))
}

func testErasure(t *testing.T, at store.Options) {
	s := open(t, at)
	confide(t, s)
	hosttest.Must(t, change(t, s, "erase", "p.notes", `"ids":["a"]`))
	answers(t, s, []exchange{
		{"list", `"fields":["body"]`, `{"records":[{"body":"[withdrawn]"},{"body":"stays"}]}`},
		{"list", `"collection":"q.remarks","fields":["body"]`, `{"records":[{"body":"[withdrawn]"}]}`},
		{"get", `"collection":"host.asked","fields":["body"],"ids":["ours"]`, `[{"body":"[withdrawn]"}]`},
		{"count", `"collection":"q.remarks","search":"zanzibar"`, `{"total":0}`},
		{"count", `"where":{"who":"Quarn"}`, `{"total":0}`},
	})
	hosttest.Must(t, change(t, s, "purge", "p.rooms", `"ids":["hall"]`))
	answers(t, s, []exchange{
		{"list", `"fields":["id"]`, `{"records":[{"id":"b"}]}`},
		{"count", `"collection":"q.remarks"`, `{"total":0}`},
		{"list", `"collection":"host.asked","fields":["id"]`, `{"records":[{"id":"theirs"}]}`},
	})
}

func testErasureSparesWhatAnotherRecordSupports(t *testing.T, at store.Options) {
	s := open(t, at)
	put(t, s, `{"id":"a","room":"hall","body":"The fee was fine, unlike the zanzibar ferry."},{"id":"b","room":"hall","body":"Yes, the fee was fine."}`)
	const body = `"room":"hall","body":"“the fee was fine”"`
	hosttest.Must(t, putIn(t, s, "q.remarks", `{"id":"r","note":"a",`+body+`},{"id":"s","note":"b",`+body+`},{"id":"t",`+body+`}`))
	hosttest.Must(t, change(t, s, "erase", "p.notes", `"ids":["a"]`))
	answers(t, s, []exchange{{
		"list", `"collection":"q.remarks","fields":["body"]`,
		`{"records":[{"body":"[withdrawn]"},{"body":"“the fee was fine”"},{"body":"“the fee was fine”"}]}`,
	}})
}

func testTenants(t *testing.T, at store.Options) {
	var stores []*store.Store
	for i, tenant := range []string{"", "acme", "Acme", "'; --\x00/.."} {
		at.Tenant = tenant
		stores = append(stores, open(t, at))
		put(t, stores[i], fmt.Sprintf(`{"id":"a","room":"hall","body":"secret%d"},{"id":"only%[1]d","room":"hall"}`, i))
	}
	says(t, putIn(t, stores[1], "q.remarks", `{"id":"r","room":"hall","note":"only0"}`), "not in p.notes")
	hosttest.Must(t, change(t, stores[0], "purge", "p.rooms", `"ids":["hall"]`))
	stores[0].Close()
	for i, s := range stores[1:] {
		hosttest.Must(t, s.Ping(t.Context()))
		answers(t, s, []exchange{
			{"list", `"fields":["body"],"search":"secret0 secret1 secret2 secret3"`, fmt.Sprintf(`{"records":[{"body":"secret%d"}]}`, i+1)},
			{"list", ids + `"limit":1`, `{"records":[{"id":"a"}],"nextCursor":"1"}`},
		})
	}
}

type numbered struct {
	ID   string `json:"id"`
	Room string `json:"room"`
	Size int    `json:"size"`
}

// takeNumber adds the next record to a series whose length it reads first.
func takeNumber(t *testing.T, s *store.Store) error {
	for {
		tx := begin(t, s)
		all, err := store.List[numbered](t.Context(), tx, "notes")
		if err == nil {
			err = cmp.Or(store.Put(tx, "notes", numbered{rand.Text(), "hall", len(all)}), tx.Commit(t.Context(), nil))
		}
		if tx.Close(); !errors.Is(err, store.ErrStale) {
			return err
		}
	}
}

// testReplicas starts many on an empty store at once. Each number must be taken once, and be listed in its turn.
func testReplicas(t *testing.T, at store.Options) {
	const replicas, each = 12, 4
	var running sync.WaitGroup
	for i := range replicas {
		own := at
		if at.URL != "" {
			own.URL += fmt.Sprint("&application_name=replica", i) // and so a pool of its own
		}
		running.Go(func() {
			s := open(t, own)
			for range each {
				if err := takeNumber(t, s); err != nil {
					t.Error(err)
				}
			}
		})
	}
	running.Wait()
	all, err := store.List[numbered](t.Context(), begin(t, open(t, at)), "notes")
	for i, n := range all {
		if n.Size != i {
			t.Fatalf("record %d has the number %d", i, n.Size)
		}
	}
	if len(all) != replicas*each {
		t.Errorf("%d records, %v", len(all), err)
	}
}
