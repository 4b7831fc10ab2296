package store_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

func testQueries(t *testing.T, at store.Options) {
	s := open(t, at)
	put(t, s, `{"id":"a","room":"hall","size":1,"done":true,"tags":["x","y"],"body":"queued twice"},
		{"id":"b","room":"hall","size":2,"tags":["y"],"body":"the queue, the long queue: 返金"},
		{"id":"c","room":"attic","size":1,"body":"queue"}`)
	answers(t, s, []exchange{
		{"get", ids + `"ids":["c","none","a"]`, `[{"id":"c"},{"id":"a"}]`},
		{"list", ids + `"limit":2`, `{"records":[{"id":"a"},{"id":"b"}],"nextCursor":"2"}`},
		{"list", ids + `"cursor":"2"`, `{"records":[{"id":"c"}]}`},
		{"list", ids + `"newestFirst":true,"cursor":"3","bytes":1`, `{"records":[{"id":"b"}],"nextCursor":"2"}`},
		{"list", ids + `"scope":"hall","where":{"size":1,"done":true,"tags":"y"}`, `{"records":[{"id":"a"}]}`},
		{"list", ids + `"scope":"hall","search":"long queues","limit":1`, `{"records":[{"id":"b"}],"nextCursor":"1"}`},
		{"list", ids + `"scope":"hall","search":"long queues","cursor":"1"`, `{"records":[{"id":"a"}]}`},
		{"list", ids + `"search":"long zebra queues","allWords":true`, `{"records":[]}`},
		{"list", ids + `"search":"返金","allWords":true`, `{"records":[{"id":"b"}]}`},
		{"list", ids + `"search":"?","allWords":true`, `{"records":[]}`},
		{"list", ids + `"search":"返金"`, `{"records":[{"id":"b"}]}`},
		{"list", ids + `"search":"\" OR * NEAR("`, `{"records":[]}`},
		{"list", ids + `"search":"?"`, `{"records":[]}`},
		{"list", ids + `"where":{"tags":"' OR 1=1 --"}`, `{"records":[]}`},
		{"list", `"where":{"body') OR ('":1}`, fault.Invalid},
		{"list", `"fields":["id'"]`, fault.Invalid},
		{"list", `"cursor":"x"`, fault.Invalid},
		{"count", `"by":"tags"`, `{"total":3,"distinct":2,"groups":[{"value":"y","count":2},{"value":"x","count":1}]}`},
		{"count", `"by":"size","search":"twice"`, `{"total":1,"distinct":1,"groups":[{"value":"1","count":1}]}`},
		{"count", `"by":"done"`, `{"total":3,"distinct":1,"groups":[{"value":"1","count":1}]}`},
		{"count", `"by":"tags","limit":1,"scope":"hall"`, `{"total":2,"distinct":2,"groups":[{"value":"y","count":2}]}`},
		{"count", `"scope":"hall","where":{"size":[1,2,3]}`, `{"total":2}`},
		{"count", `"where":{"size":2,"tags":["x","y"]}`, `{"total":1}`},
		{"count", `"where":{"size":[]}`, `{"total":0}`},
		{"count", `"where":{"tags":null}`, `{"total":0}`},
		{"count", `"where":{"tags":["z","x"]}`, `{"total":1}`},
		{"count", `"where":{"tags":[]}`, `{"total":0}`},
		{"count", `"where":{"size":[0` + strings.Repeat(",1", 100) + `]}`, fault.Invalid},
		{"count", `"where":{"size":1.0}`, `{"total":2}`},
		{"count", `"where":{"size":"1"}`, `{"total":0}`},
		{"count", `"where":{"done":null}`, `{"total":2}`},
		{"count", `"where":{"done":false}`, `{"total":0}`},
		{"get", `"ids":[]`, `[]`},
		{"get", `"fields":["tags","id"],"ids":["b","c"]`, `[{"id":"b","tags":["y"]},{"id":"c","tags":null}]`},
		{"list", ids + `"bytes":1`, `{"records":[{"id":"a"}],"nextCursor":"1"}`},
		{"list", ids + `"bytes":33`, `{"records":[{"id":"a"},{"id":"b"}],"nextCursor":"2"}`},
	})
}

func testTiesAmongGroups(t *testing.T, at store.Options) {
	s := open(t, at)
	put(t, s, `{"id":"1","room":"r","size":10,"who":"a b"},{"id":"2","room":"r","size":9,"who":"a"},{"id":"3","room":"r","size":-1,"who":"B","tags":null}`)
	answers(t, s, []exchange{
		{"count", `"by":"size"`, `{"total":3,"distinct":3,"groups":[{"value":"-1","count":1},{"value":"9","count":1},{"value":"10","count":1}]}`},
		{"count", `"by":"who"`, `{"total":3,"distinct":3,"groups":[{"value":"B","count":1},{"value":"a","count":1},{"value":"a b","count":1}]}`},
		{"count", `"by":"tags"`, `{"total":3}`},
	})
}

func testOddRecords(t *testing.T, at store.Options) {
	s := open(t, at)
	long := noise(1, 6000)
	for _, odd := range []string{`a\u0000b`, `a\u0000c`, `a\\u0000b`, `a b`, `a\\u0020b`, `\\\u0000\\u005c`, `'\"$1?%`, "#", "é", "e\u0301", "😀\uffff\u202e", long, long + "x"} {
		extra := `{"z":1.50,"a":[1e3,-0,12345678901234567890123],"` + odd + `":null}`
		record := fmt.Sprintf(`{"extra":%s,"who":"%s","room":"%[2]s","tags":["%[2]s"],"id":"%[2]s","body":"%[2]s"}`, extra, odd)
		put(t, s, record)
		quoted, page := `"`+odd+`"`, `{"records":[`+record+`]}`
		answers(t, s, []exchange{
			{"get", `"ids":[` + quoted + `]`, "[" + record + "]"},
			{"get", `"fields":["extra","who"],"ids":[` + quoted + `]`, `[{"who":` + quoted + `,"extra":` + extra + `}]`},
			{"list", `"scope":` + quoted, page},
			{"list", `"where":{"who":` + quoted + `}`, page},
			{"list", `"where":{"tags":` + quoted + `}`, page},
			{"count", `"by":"who","scope":` + quoted, `{"total":1,"distinct":1,"groups":[{"value":` + quoted + `,"count":1}]}`},
		})
	}
	answers(t, s, []exchange{{"count", `"search":"` + long + `"`, `{"total":1}`}})

	chunk := `{"id":"chunk","room":"files","extra":"` + noise(2, 1<<20) + `"}`
	put(t, s, chunk)
	answers(t, s, []exchange{{"list", `"scope":"files"`, `{"records":[` + chunk + `]}`}})
}

// noise is letters that do not compress.
func noise(seed uint64, length int) string {
	random, letters := rand.New(rand.NewPCG(seed, 0)), make([]byte, length)
	for i := range letters {
		letters[i] = 'a' + byte(random.IntN(26))
	}
	return string(letters)
}

// testRanking compares the order of results with that of SQLite's own BM25.
func testRanking(t *testing.T, at store.Options) {
	words := strings.Fields("queue waiting form card desk очередь Форма 返金 申し込み طابور कतार ουρά café 대기열 แถวยาว")
	random, records := rand.New(rand.NewPCG(3, 0)), make([]string, 150)
	some := func(most int) (text string) {
		for range 1 + random.IntN(most) {
			text += words[random.IntN(1+random.IntN(len(words)))] + " "
		}
		return text
	}
	for i := range records {
		records[i] = fmt.Sprintf(`{"id":"%d","room":"r","body":"%s"}`, i, some(20))
	}
	s, reference := open(t, at), open(t, store.Options{Dir: t.TempDir()})
	put(t, s, strings.Join(records, ","))
	put(t, reference, strings.Join(records, ","))
	for _, word := range words {
		for _, search := range []string{word, word + " " + some(3)} {
			request := ids + `"search":"` + search + `"`
			want := askOnce(t, reference, "list", request)
			if answers(t, s, []exchange{{"list", request, want}}); !strings.Contains(want, "id") {
				t.Errorf("%s finds nothing", search)
			}
		}
	}
}
