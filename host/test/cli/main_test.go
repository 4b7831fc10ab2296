// This suite tests the proviso command as a user types it.
package cli_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }
