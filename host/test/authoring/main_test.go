// This suite tests a plugin author's tools: scaffolds, builds, transcripts and reloading.
package authoring_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }
