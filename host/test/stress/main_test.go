// This suite tests kills, full disks, damaged files and leaks. STRESS=1 selects the long forms.
package stress_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }
