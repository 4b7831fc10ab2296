package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// shelf is a workspace on which several versions of one plugin are run.
type shelf struct {
	t    *testing.T
	root string
}

const (
	asFirst   = `record: {id!: string, pages!: string}`
	asCounted = `record: {id!: string, pages!: int}, version: 2, migratesFrom: [1]`
)

// newShelf stores more books than one batch of a migration holds, then one with the given pages.
func newShelf(t *testing.T, last string) shelf {
	t.Helper()
	t.Parallel()
	s, books := shelf{t, t.TempDir()}, ""
	for n := range 450 {
		books += fmt.Sprintf(`{"id": "b%d", "pages": "%[1]d"},`, n)
	}
	holds(t, try(t, s.open(asFirst), "shelve", `{"books": [`+books+`{"id": "last", "pages": "`+last+`"}]}`), "{}")
	return s
}

func (s shelf) open(declaration string) *call.Host {
	s.t.Helper()
	c := hosttest.Config(s.root)
	c.Plugins, c.PluginPaths = []string{"none"}, []string{hosttest.Plugin(s.t, "testdata/shelf")}
	source, err := os.ReadFile("testdata/shelf/plugin.cue")
	hosttest.Must(s.t, err)
	hosttest.Write(s.t, c.PluginPaths[0], "plugin.cue", strings.Replace(string(source), asFirst, declaration, 1))
	return hosttest.Open(s.t, c)
}

func (s shelf) refuses(declaration string, want ...string) {
	s.t.Helper()
	database := filepath.Join(s.root, ".proviso", store.FileName)
	before, host := records(s.t, database), s.open(declaration)
	holds(s.t, try(s.t, host, "books", "{}"), append(want, "CONFLICT", "not changed")...)
	holds(s.t, try(s.t, host, "shelve", `{"books": [{"id": "new", "pages": 1}]}`), "CONFLICT")
	if records(s.t, database) != before {
		s.t.Errorf("%s changed the records", declaration)
	}
}

// try returns a call's result or its refusal.
func try(t *testing.T, host *call.Host, tool, arguments string) string {
	t.Helper()
	result, err := host.CallTool(t.Context(), tool, []byte(arguments))
	if err != nil {
		return call.AsRefusal(err).Body.String()
	}
	return result.String()
}

func TestAChangedTypeIsMigratedOrRefused(t *testing.T) {
	s := newShelf(t, "7")
	old := s.open(asFirst)
	s.refuses(`record: {id!: string, pages!: int}`, `\"b0\", pages`, "version: 2 and migratesFrom: [1]")
	s.refuses(`record: {id!: string, pages!: int}, version: 3, migratesFrom: [2]`, "not in the plugin's migratesFrom")

	next := s.open(asCounted)
	hosttest.Must(t, next.Upgrade(t.Context(), true))
	holds(t, try(t, old, "books", "{}"), `"pages":"7"`)
	holds(t, try(t, next, "books", "{}"), `[{"id":"last","pages":7},{"id":"b449","pages":449}]`)
	holds(t, try(t, old, "shelve", `{"books": [{"id": "late", "pages": "1"}]}`), "knows only version 1")
	s.refuses(asFirst, "Use a newer one")
}

func TestAMigrationThatFailsChangesNothing(t *testing.T) {
	for pages, cause := range map[string]string{"many": "invalid syntax", "crash": "crashed", "rename": "lose its key", "skip": `\"last\", pages`} {
		t.Run(pages, func(t *testing.T) {
			s := newShelf(t, pages)
			s.refuses(asCounted, cause)
			holds(t, try(t, s.open(asFirst), "books", "{}"), `"pages":"449"`)
		})
	}
}

func TestAChangeThatEveryRecordFitsNeedsNoMigration(t *testing.T) {
	s := newShelf(t, "lots")
	without := hosttest.Open(t, hosttest.Config(s.root))
	holds(t, try(t, without, "sd_project_create", `{"name": "Meanwhile"}`), "projectId")
	widened := s.open(`record: {id!: string, pages!: string, lent: *false | bool}, search: ["pages"]`)
	holds(t, try(t, widened, "books", `{"search": "lots"}`), `[{"id":"last","pages":"lots","lent":false}]`)
	holds(t, try(t, widened, "shelve", `{"books": [{"id": "last", "pages": "1"}]}`), "append-only")
}
