// This suite tests serving over HTTP: tokens, tenants, limits, files, the audit log and replicas.
package hosting_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }
