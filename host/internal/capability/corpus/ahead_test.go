package corpus

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

func TestARankingDoesNotDependOnWhatWasIndexedAhead(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	root, err := confine.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	open := func() *Corpus {
		return New(root.View(confine.Grant{Include: []string{"*.md"}}), Options{}, root.Watch(), Cache{})
	}
	ask := func(c *Corpus, function, request string) string {
		t.Helper()
		reply, err := c.Funcs("").Call(t.Context(), function, []byte(request))
		if err != nil {
			t.Fatal(err)
		}
		return string(reply)
	}
	kept, derivations := open(), map[string]string{}
	for range 300 { // enough edits for the lexicon to start again
		name := fmt.Sprintf("%d.md", random.IntN(12))
		content := fmt.Appendf(nil, "# Shelf\n\n## Aisle%d\n\nKeep crate%d.\n", random.IntN(3), random.IntN(1000))
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
		derivations[name] = fmt.Sprintf(`[{"path": %q, "hash": %q, "value": 1, "keywords": ["tag%d"]}]`, name, hashOf(content), random.IntN(3))
		ask(kept, "corpus_derive", derivations[name])
	}
	fresh := open()
	for _, derivation := range derivations {
		ask(fresh, "corpus_derive", derivation)
	}
	const ranking = `{"query": "aisle1 tag2 crate", "limit": 12}`
	if got, want := ask(kept, "corpus_rank", ranking), ask(fresh, "corpus_rank", ranking); got != want || len(got) < 200 {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPanicInParallelReachesTheCaller(t *testing.T) {
	defer func() {
		if got := recover(); got != "broken" {
			t.Errorf("recovered %v", got)
		}
	}()
	_ = inParallel(t.Context(), 8, func(int) { panic("broken") })
}
