package call

import (
	"fmt"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

func TestARepeatOfAWriteThatWaitsForApprovalSaysThatItIsOne(t *testing.T) {
	p, ctx, runs := newPipeline(t), WithIdempotencyKey(t.Context(), "one"), 0
	for _, repeat := range []bool{false, true} {
		op := writing(func(c *capability.Call) (*jsontree.Value, error) {
			runs++
			return jsontree.NewObject(), store.Put(c.Tx, manifest.Requests, note{ID: "a"})
		})
		c := &toolCall{Tool: manifest.Tool{Handler: op.Handler}}
		op.tool, op.Returned = c, func() (string, []audit.Reference) { return audit.OK, nil }
		_, err := p.Run(ctx, op, nil)
		must(t, err)
		if said := fmt.Sprint(c.reply.Blocks); strings.Contains(said, "may have been given since") != repeat || runs != 1 {
			t.Errorf("after %d runs, the reply has %s", runs, said)
		}
	}
}
