package promises_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestAPluginCannotWriteOrAssumeAnApproval(t *testing.T) {
	c := hosttest.NewRogue(t)
	c.Refuses("misbehave", "put", `host.approvals {"id": "apr-1", "scope": "hall"}`, fault.Denied)
	c.Refuses("misbehave", "query", "host.requests", fault.Denied)
	c.Refuses("misbehave", "use an approval unasked", "", fault.DanglingReference)
	c.Refuses("misbehave_reading", "use an approval unasked", "", fault.Denied)
	c.Refuses("misbehave", "purge", "", fault.Denied)
	c.Refuses("misbehave", "erase", "methods.evidence", fault.Denied)
	c.Refuses("misbehave", "elicit", "", fault.Unsupported)
}
