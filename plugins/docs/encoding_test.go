//go:build !wasm

package main_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestAPageInAnotherEncodingIsNamedUntilItsEncodingIs(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	hosttest.Write(t, c.Root, "new.md", "# Трамвай\nIt leaves hourly.\n")
	hosttest.Write(t, c.Root, "old.md", "# Fares\n\xC1\xE8\xEB\xE5\xF2 costs two.\n") // Билет, in Windows-1251
	hosttest.RunScript(t, c, `
call search_docs {"query": "трамвай"}
want results.*.path ["new.md"]
want skipped.*.path ["old.md"]
want skippedCount 1
has skipped.0.reason line 2 is not in the encoding UTF-8
has skipped.0.reason --set docs.encoding=NAME
call search_docs {"query": "билет"}
has note were not searched`)
	hosttest.Contains(t, hosttest.Call(t, hosttest.Open(t, c), "search_docs", `{"path": "old.md"}`), "BAD_ENCODING", "docs.encoding")

	hosttest.Set(t, &c, `docs.encoding="windows-1251"`)
	hosttest.RunScript(t, c, `
call search_docs {"query": "билет трамвай"}
want totalMatches 2
call search_docs {"path": "old.md"}
has section.text Билет costs two.
read docs://old.md
has contents.0.text Билет costs two.
write old.md "# Fares\nБилет costs three.\n"
call search_docs {"query": "билет"}
want results.*.excerpt ["Билет costs three."]`)
}
