package corpus

import (
	"fmt"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

func TestAModuleIsToldWhenItsTenantsModelIsGone(t *testing.T) {
	root, err := confine.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	c := New(root.View(confine.Grant{Include: []string{"*.md"}}), Options{}, root.Watch(), Cache{})
	changes := func(tenant, since string) (version string, all bool) {
		reply, err := c.Funcs(tenant).Call(t.Context(), "corpus_changes", fmt.Appendf(nil, `{"since": %q}`, since))
		if err != nil {
			t.Fatal(err)
		}
		parsed, _ := jsontree.Parse(reply)
		return parsed.GetString("version"), strings.Contains(string(reply), `"all":true`)
	}
	version, _ := changes("north", "")
	if _, all := changes("north", version); all {
		t.Error("a model that is kept was sent again")
	}
	for i := range maxModels {
		changes(fmt.Sprint(i), "")
	}
	if _, all := changes("north", version); !all || len(c.models) != maxModels {
		t.Errorf("all is %v, with %d models", all, len(c.models))
	}
}
