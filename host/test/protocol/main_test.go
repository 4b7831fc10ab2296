// This suite tests MCP on the wire: each version, each kind of message, and the official clients.
package protocol_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }
