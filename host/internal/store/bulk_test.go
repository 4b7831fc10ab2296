package store_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// testALargeCommit holds the statements that PostgreSQL is sent in bulk to what they do one by one.
func testALargeCommit(t *testing.T, at store.Options) {
	s := open(t, at)
	many := func(fields string) string {
		records := make([]string, 1001)
		for i := range records {
			records[i] = fmt.Sprintf(`{"id":"#%d","room":"hall",%s}`, len(records)-i, fields)
		}
		return strings.Join(records, ",")
	}
	put(t, s, many(`"body":"ferry"`))
	put(t, s, many(`"body":"\"tram\" {\\}"`)+`,{"id":"new","room":"hall"}`)
	says(t, putIn(t, s, "q.remarks", many(`"note":"absent"`)), "not in p.notes")
	hosttest.Must(t, putIn(t, s, "q.remarks", many(`"note":"#1"`)))
	says(t, putIn(t, s, "q.remarks", many(`"note":"#2"`)), "append-only")
	says(t, change(t, s, "delete", "p.notes", `"ids":["#1"]`), "refers to it")
	answers(t, s, []exchange{
		{"list", `"limit":1`, `{"records":[{"id":"#1001","room":"hall","body":"\"tram\" {\\}"}],"nextCursor":"1"}`},
		{"count", `"search":"ferry"`, `{"total":0}`},
		{"count", `"search":"tram"`, `{"total":1001}`},
		{"count", `"scope":"hall"`, `{"total":1002}`},
	})
}
