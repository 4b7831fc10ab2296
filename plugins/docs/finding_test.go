//go:build !wasm

package main_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// scattered returns the options for a root whose every page holds the word "tram".
func scattered(t *testing.T) hosttest.Options {
	t.Helper()
	c := hosttest.Config(t.TempDir())
	for _, name := range []string{"README.md", "README.rst", "docs/a.md", "docs/b.mdx", "docs/built/c.md", "doc/d.md", "notes/e.md"} {
		hosttest.Write(t, c.Root, name, "A fictional tram.\n")
	}
	hosttest.Write(t, c.Root, ".gitignore", "built/\n")
	return c
}

func TestGlobsReplaceOrExtendWhatIsFound(t *testing.T) {
	t.Parallel()
	for setting, want := range map[string]string{
		`docs.include=["docs/**/*.md"]`:   `["docs/a.md", "docs/built/c.md"]`,
		`docs.add=["docs/built/**/*.md"]`: `["README.md", "README.rst", "doc/d.md", "docs/a.md", "docs/b.mdx", "docs/built/c.md"]`,
	} {
		c := scattered(t)
		hosttest.Set(t, &c, setting)
		hosttest.RunScript(t, c, `
call search_docs {"query": "tram"}
want results.*.path `+want+`
read docs://docs/built/c.md
has contents.0.text tram
call search_docs {"query": "zeppelin"}
has skipped --docs-add 'notes/**/*.md'`)
	}
}

func TestWithoutAuthenticationNothingFoundIsServedOrNamed(t *testing.T) {
	t.Parallel()
	endpoint := hosttest.ServeHTTP(t, scattered(t).Root, "--docs-add", "notes/*.md")
	reply := endpoint.Call("search_docs", `{"query": "tram zeppelin"}`)
	hosttest.Contains(t, reply, "README.md", "docs/a.md", "notes/e.md", "are not served here")
	for _, name := range []string{"README.rst", "docs/b.mdx", "docs/built/c.md", "doc/d.md"} {
		read := endpoint.Call("search_docs", fmt.Sprintf(`{"path": %q}`, name))
		if strings.Contains(reply, name) || strings.Contains(read, "fictional") {
			t.Errorf("%s is exposed by %s or %s", name, reply, read)
		}
	}
}

func TestALargePageIsNamedUntilItsSizeIsAllowed(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	hosttest.Write(t, c.Root, "large.md", "A needle.\n"+strings.Repeat(" ", 4<<20))
	hosttest.RunScript(t, c, `
call search_docs {"query": "needle"}
want skipped.*.path ["large.md"]
has skipped.0.reason --set docs.maxFileMiB=5`)
	hosttest.Contains(t, fmt.Sprint(hosttest.Open(t, c).Examine(t.Context(), "docs").Notes), "docs cannot read large.md")

	hosttest.Set(t, &c, `docs.maxFileMiB=5`)
	hosttest.RunScript(t, c, `
call search_docs {"query": "needle"}
want results.*.path ["large.md"]`)
}

func TestEveryWordOfALongQuestionCounts(t *testing.T) {
	t.Parallel()
	var filler strings.Builder
	for n := 1000; filler.Len() < 1995; n++ {
		fmt.Fprintf(&filler, "%d ", n)
	}
	hosttest.RunScript(t, scattered(t), fmt.Sprintf(`
call search_docs {"query": "%[1]strams"}
want results.0.path "README.md"
call search_docs {"query": "%[1]strams?"}
refused VALIDATION_ERROR
want error.details.maxLength 2000`, filler.String()))
}

func TestClaimsLinksThePagesThatAreFound(t *testing.T) {
	t.Parallel()
	c := scattered(t)
	hosttest.Write(t, c.Root, "site/claims.json", `{"limitations": [], "claims": [{"id": "C-01", "text": "Trams run hourly.",
		"limitation": "They do not run on the night of the fair.", "evidence": {"docs": ["doc/d.md", "docs/built/c.md", "notes/e.md"]}}]}`)
	hosttest.RunScript(t, c, `
call get_capability {"id": "C-01"}
want matches.0.documentResources ["docs://doc/d.md"]`)
}
