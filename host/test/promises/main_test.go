// This suite tests confinement, pairing and fail-closed writes against plugins that try to break them.
package promises_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }
