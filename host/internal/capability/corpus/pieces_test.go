package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

func TestPiecesAreRankedAndReadAlone(t *testing.T) {
	const log = "# Log\nOf crates.\n## One\nPaper crates.\n## Two\nSteel crates.\n"
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "log.md"), []byte(log), 0o600); err != nil {
		t.Fatal(err)
	}
	root, err := confine.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	c := New(root.View(confine.Grant{Include: []string{"*.md"}}), Options{}, root.Watch(), Cache{})
	derive := func(pieces string) string {
		return fmt.Sprintf(`[{"path": "log.md", "hash": %q, "value": 1, "pieces": [%s]}]`, hashOf([]byte(log)), pieces)
	}
	for _, step := range [][3]string{
		{"corpus_derive", derive(`{"line": 3, "endLine": 4}, {"line": 5, "endLine": 6, "labels": ["live"]}`), ""},
		{"corpus_rank", `{"query": "crates", "limit": 9}`, `"total":3`},
		{"corpus_rank", `{"query": "paper", "limit": 9}`, `[{"path":"log.md","line":3,`},
		{"corpus_rank", `{"query": "paper", "labels": ["live"], "limit": 9}`, `"total":0,"unlabelled":1`},
		{"corpus_rank", `{"query": "crates", "except": [{"path": "log.md", "line": 5}], "limit": 9}`, `"total":2`},
		{"corpus_read", `{"path": "log.md", "line": 4, "endLine": 5}`, `"text":"Paper crates.\n## Two\n"`},
		{"corpus_read", `{"path": "log.md", "line": 9, "endLine": 5}`, `"text":""`},
		{"corpus_derive", derive(`{"line": 3, "endLine": 7}`), "within its 6 lines"},
		{"corpus_derive", derive(`{"line": 3, "endLine": 4}, {"line": 4, "endLine": 5}`), "in order"},
		{"corpus_derive", derive(""), ""},
		{"corpus_rank", `{"query": "crates", "limit": 9}`, `"total":1`},
	} {
		reply, err := c.Funcs("").Call(t.Context(), step[0], []byte(step[1]))
		if got := fmt.Sprintf("%s %v", reply, err); !strings.Contains(got, step[2]) || step[2] == "" && err != nil {
			t.Errorf("%s %s gives %s, want %s", step[0], step[1], got, step[2])
		}
	}
}
