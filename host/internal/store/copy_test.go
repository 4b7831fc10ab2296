package store_test

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// testCopies takes a store through both engines in every direction, and through pg_dump.
func testCopies(t *testing.T, server *hosttest.Postgres, address string) {
	folder := func() store.Options { return store.Options{Dir: filepath.Join(t.TempDir(), "state")} }
	from, tenants := folder(), []string{"", "acme"}
	for _, tenant := range tenants {
		s := open(t, store.Options{Dir: from.Dir, Tenant: tenant, Publish: func(string, string, []byte) error { return errors.New("no power") }})
		put(t, s, `{"id":"gap","room":"hall"}`)
		confide(t, s)
		put(t, s, `{"id":"\u0000","room":"attic","extra":1.50,"who":"`+tenant+`"}`)
		hosttest.Must(t, change(t, s, "delete", "p.notes", `"ids":["gap"]`))
		says(t, begin(t, s).Commit(t.Context(), map[string][]byte{"out/a": {0, 255}, "out/empty": {}}), "not in place yet")
	}
	_, err := store.Copy(t.Context(), folder(), store.Options{URL: address})
	says(t, err, "no store there")

	places := []store.Options{folder(), {URL: address}, {URL: server.Database()}, folder()}
	for _, to := range places {
		copied, err := store.Copy(t.Context(), from, to)
		if err != nil || copied != (store.Copied{Tenants: 2, Records: 12, References: 2}) {
			t.Fatalf("copied %+v, %v", copied, err)
		}
		_, err = store.Copy(t.Context(), from, to)
		says(t, err, "already holds records")
		from = to
	}
	restored := store.Options{URL: server.Database()}
	server.Run("pg_dump", "--format=custom", "--schema=proviso*", "--file=dump", address)
	server.Run("pg_restore", "--single-transaction", "--no-owner", "--dbname="+restored.URL, "dump")

	for _, at := range append(places, restored) {
		for _, at.Tenant = range tenants {
			checkCopy(t, at)
		}
	}
}

func checkCopy(t *testing.T, at store.Options) {
	t.Helper()
	published := map[string]string{}
	at.Publish = func(_, path string, data []byte) error {
		published[path] = string(data)
		return nil
	}
	s := open(t, at)
	put(t, s, `{"id":"later","room":"attic"}`)
	if !maps.Equal(published, map[string]string{"out/a": "\x00\xff", "out/empty": ""}) {
		t.Errorf("the journal held %q", published)
	}
	says(t, change(t, s, "delete", "p.notes", `"ids":["a"]`), "refers to it")
	answers(t, s, []exchange{
		{"list", ids + `"limit":2`, `{"records":[{"id":"a"},{"id":"b"}],"nextCursor":"3"}`},
		{"list", ids + `"cursor":"3"`, `{"records":[{"id":"\u0000"},{"id":"later"}]}`},
		{"get", `"ids":["\u0000"]`, `[{"id":"\u0000","room":"attic","extra":1.50,"who":"` + at.Tenant + `"}]`},
		{"list", ids + `"search":"ferries","where":{"who":"Quarn"}`, `{"records":[{"id":"a"}]}`},
	})

	// Only the copied declaration tells this store that the remarks hold copies.
	at.Collections = collections()
	delete(at.Collections, "q.remarks")
	hosttest.Must(t, change(t, open(t, at), "erase", "p.notes", `"ids":["a"]`))
	answers(t, s, []exchange{{"count", `"collection":"q.remarks","search":"zanzibar"`, `{"total":0}`}})
}

func TestACopyOfAStoreInUseIsOfOneMoment(t *testing.T) {
	eachEngine(t, func(t *testing.T, place func() store.Options) {
		from := place()
		s := open(t, from)
		hosttest.Must(t, takeNumber(t, s))
		var stop atomic.Bool
		var writer sync.WaitGroup
		defer writer.Wait()
		defer stop.Store(true)
		writer.Go(func() {
			for n := 0; !stop.Load(); n++ {
				if err := putIn(t, s, "p.notes", fmt.Sprintf(`{"id":"%d","room":"attic","body":"word"}`, n)); err != nil {
					t.Error(err)
				}
			}
		})
		for range 5 {
			to := store.Options{Dir: t.TempDir()}
			copied, err := store.Copy(t.Context(), from, to)
			hosttest.Must(t, err)
			answers(t, open(t, to), []exchange{{"count", `"search":"word"`, fmt.Sprintf(`{"total":%d}`, copied.Records-1)}})
		}
	})
}

func TestADamagedTenantIsListedAndDeleted(t *testing.T) {
	at := store.Options{Dir: t.TempDir()}
	put(t, open(t, store.Options{Dir: at.Dir, Tenant: "sound"}), `{"id":"a","room":"hall"}`)
	hosttest.Write(t, at.Dir, "tenants/"+store.TenantID("broken")+"/"+store.FileName, strings.Repeat("Not a database. ", 300))
	list := func() string { return fmt.Sprint(store.Tenants(t.Context(), at)) }
	hosttest.Contains(t, list(), "sound", "damaged")
	hosttest.Must(t, store.DeleteTenant(t.Context(), at, "broken"))
	hosttest.Contains(t, list(), "sound", "!damaged")
}

func TestAnOlderStoreIsMeasuredAndCopiedWithoutMigratingIt(t *testing.T) {
	eachEngine(t, func(t *testing.T, place func() store.Options) {
		at, downgrade := place(), "PRAGMA user_version = 1"
		if at.Tenant = "north"; at.URL != "" {
			downgrade = "UPDATE proviso_format SET version = 1"
		}
		older := open(t, at)
		put(t, older, `{"id":"a","room":"hall"}`)
		before, err := store.Measure(t.Context(), at, "north")
		hosttest.Must(t, err)
		store.Exec(t, older, "DROP TABLE tenant")
		store.Exec(t, older, "DROP TABLE outcomes")
		store.Exec(t, older, downgrade)

		at.Tenant = ""
		one, whole := store.Options{Dir: t.TempDir()}, store.Options{Dir: t.TempDir()}
		_, err = store.CopyTenant(t.Context(), at, one, "north", "", false)
		hosttest.Must(t, err)
		_, err = store.Copy(t.Context(), at, whole)
		hosttest.Must(t, err)
		_, err = store.Tenants(t.Context(), at)
		hosttest.Must(t, err)
		for _, kept := range []store.Options{at, one, whole} {
			if u, err := store.Measure(t.Context(), kept, "north"); err != nil || u.RecordBytes != before.RecordBytes {
				t.Errorf("got %+v, %v; want %d bytes", u, err, before.RecordBytes)
			}
		}
		if store.WhileWriting(t, older, "DELETE FROM outcomes", func() {}) == nil {
			t.Error("the source was migrated")
		}
	})
}
