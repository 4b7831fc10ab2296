package layout_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// Most built-ins type their handlers by hand, so no compiler holds them to their manifests.
func TestBuiltinsHandleWhatTheyDeclare(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	c.Plugins = []string{"all"}
	host := hosttest.Open(t, c)
	for _, p := range host.Plugins {
		if err := host.Examine(t.Context(), p.Name).Err; err != nil {
			t.Errorf("%s: %v", p.Name, err)
		}
	}
}

func TestEveryBuiltInToolWithArgumentsSaysWhatToRecord(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	c.Plugins = []string{"default", "board"}
	for name, owner := range hosttest.Open(t, c).Tools {
		if tool := owner.Tools[name]; len(tool.Input.Fields) > 0 && len(tool.Audit.Returned) == 0 {
			t.Errorf("%s declares no audit", name)
		}
	}
}
