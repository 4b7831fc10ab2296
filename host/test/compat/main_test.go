// This suite tests that what each release stored still opens, and that no name which it published is gone.
package compat_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }
