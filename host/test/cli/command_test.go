package cli_test

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// TestCommands runs proviso as a user types it.
func TestCommands(t *testing.T) {
	t.Parallel()
	hosttest.Script(t, testscript.Params{Dir: "testdata/script"}, "PROBE="+hosttest.TestPlugin(t, "probe"))
}
