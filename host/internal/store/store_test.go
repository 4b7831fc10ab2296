package store_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability/records"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// TestEngines is the suite that every engine passes.
func TestEngines(t *testing.T) {
	suite := map[string]func(*testing.T, store.Options){
		"queries": testQueries, "ties among groups": testTiesAmongGroups, "odd records": testOddRecords, "ranking": testRanking,
		"reading again": testReadingAgain, "references": testReferences, "journal": testJournal, "upgrade": testUpgrade,
		"erasure": testErasure, "supported words": testErasureSparesWhatAnotherRecordSupports,
		"going back": testGoingBack, "erasure and going back": testErasureLeavesNoWayBackToTheWords,
		"tenants": testTenants, "replicas": testReplicas,
		"the total": testTheTotalIsKept, "quota": testQuota, "outcomes": testOutcomes, "a large commit": testALargeCommit,
	}
	eachEngine(t, func(t *testing.T, place func() store.Options) {
		for name, test := range suite {
			t.Run(name, func(t *testing.T) { test(t, place()) })
		}
	})
}

// eachEngine runs a test or a benchmark with a way to make empty stores.
func eachEngine[T interface {
	testing.TB
	Run(string, func(T)) bool
}](t T, test func(t T, place func() store.Options)) {
	t.Run("sqlite", func(t T) {
		test(t, func() store.Options { return store.Options{Dir: filepath.Join(t.TempDir(), "a folder?#%")} })
	})
	t.Run("sqlite on a network", func(t T) {
		store.OnNetwork(t)
		test(t, func() store.Options { return store.Options{Dir: t.TempDir()} })
	})
	t.Run("postgres", func(t T) {
		server := hosttest.StartPostgres(t)
		test(t, func() store.Options { return store.Options{URL: server.Database()} })
	})
	t.Run("postgres through a pooler, in one schema", func(t T) {
		server := hosttest.StartPostgres(t, "fsync=off")
		test(t, func() store.Options {
			return store.Options{URL: server.Pooled(server.AsOwnerOf("Their records", server.Database()))}
		})
	})
}

func collections() map[string]manifest.Collection {
	text := &contract.Shape{Type: contract.String}
	record := &contract.Shape{Type: contract.Object, Fields: []contract.Field{
		{Name: "id", Shape: text}, {Name: "room", Shape: text}, {Name: "body", Shape: text}, {Name: "who", Shape: text},
		{Name: "size", Shape: &contract.Shape{Type: contract.Integer}}, {Name: "done", Shape: &contract.Shape{Type: contract.Boolean}},
		{Name: "tags", Shape: &contract.Shape{Type: contract.List, Item: text}}, {Name: "note", Shape: text}, {Name: "extra", Shape: text},
	}}
	body := []string{"body"}
	return map[string]manifest.Collection{
		"p.rooms":    {Record: record, Key: "id", Scope: "id"},
		"p.notes":    {Record: record, Key: "id", Scope: "room", Indexes: []string{"size", "done", "tags", "who"}, Search: body, Erasable: []string{"body", "who"}},
		"q.remarks":  {Record: record, Key: "id", Scope: "room", References: map[string]string{"note": "p.notes"}, AppendOnly: true, Search: body, Erasable: body},
		"host.asked": {Record: record, Key: "id", Scope: "room", Erasable: body},
	}
}

func open(t testing.TB, at store.Options) *store.Store {
	if at.Collections == nil {
		at.Collections = collections()
	}
	s := store.New(at)
	t.Cleanup(s.Close)
	return s
}

func begin(t testing.TB, s *store.Store) *store.Tx {
	tx := s.Begin("p", []string{"q.remarks", "host.asked"}, &store.Writes{})
	t.Cleanup(tx.Close)
	return tx
}

const ids = `"fields":["id"],`

// ask calls a host function on the notes, unless the request names a collection. It returns the answer or the error's code.
func ask(t testing.TB, tx *store.Tx, function, request string) string {
	t.Helper()
	if !strings.HasPrefix(request, `"collection"`) {
		request = `"collection":"notes",` + request
	}
	answer, err := records.Funcs(tx, true).Call(t.Context(), "store_"+function, []byte("{"+request+"}"))
	if err != nil {
		t.Log(err, fault.From(err).Cause)
		return fault.From(err).Code
	}
	return string(answer)
}

func askOnce(t testing.TB, s *store.Store, function, request string) string {
	t.Helper()
	tx := begin(t, s)
	defer tx.Close()
	return ask(t, tx, function, request)
}

type exchange struct{ function, request, want string }

func answers(t *testing.T, s *store.Store, exchanges []exchange) {
	t.Helper()
	for _, c := range exchanges {
		if got := askOnce(t, s, c.function, c.request); got != c.want {
			t.Errorf("%s %.200s\n got %.400s\nwant %.400s", c.function, c.request, got, c.want)
		}
	}
}

// change commits one write, as the collection's owner.
func change(t testing.TB, s *store.Store, function, collection, request string) error {
	t.Helper()
	owner, _, _ := strings.Cut(collection, ".")
	tx := s.Begin(owner, nil, &store.Writes{})
	if code := ask(t, tx, function, `"collection":"`+collection+`",`+request); !strings.HasPrefix(code, "{") {
		return fault.New(code, "refused before the commit")
	}
	return tx.Commit(t.Context(), nil)
}

func putIn(t testing.TB, s *store.Store, collection, records string) error {
	t.Helper()
	return change(t, s, "put", collection, `"records":[`+records+`]`)
}

func put(t testing.TB, s *store.Store, records string) {
	t.Helper()
	hosttest.Must(t, putIn(t, s, "p.notes", records))
}

func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

// BenchmarkWrite reads a record and a filtered page, and commits a record, as a tool does.
func BenchmarkWrite(b *testing.B) {
	eachEngine(b, func(b *testing.B, place func() store.Options) {
		for _, size := range []int{30, 30_000} {
			b.Run(fmt.Sprint(size), func(b *testing.B) {
				s, n := open(b, place()), 0
				record := func() string {
					n++
					return fmt.Sprintf(`{"id":"%d","room":"hall","size":%[1]d,"who":"P%[1]d","body":"The queue at desk %[1]d was long again."}`, n)
				}
				for n < size {
					batch := make([]string, min(size, 1000))
					for i := range batch {
						batch[i] = record()
					}
					put(b, s, strings.Join(batch, ","))
				}
				for b.Loop() {
					tx := s.Begin("p", nil, &store.Writes{})
					ask(b, tx, "get", `"ids":["7"]`)
					ask(b, tx, "list", `"scope":"hall","where":{"who":"P7"}`)
					ask(b, tx, "put", `"records":[`+record()+`]`)
					hosttest.Must(b, tx.Commit(b.Context(), nil))
				}
			})
		}
	})
}
