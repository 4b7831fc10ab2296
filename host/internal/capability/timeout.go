package capability

import (
	"context"
	"fmt"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/sandbox"
)

// MaxWait is the most that a plugin can wait for one use of another program.
const MaxWait = 10 * time.Minute

// WithTimeout bounds a wait for another program. It ends before ctx does, so that the plugin can still
// record what happened, and its cause says how long it was. Zero milliseconds asks for the longest.
func WithTimeout(ctx context.Context, milliseconds int) (context.Context, context.CancelFunc) {
	limit := MaxWait
	if milliseconds > 0 && milliseconds < int(limit.Milliseconds()) {
		limit = time.Duration(milliseconds) * time.Millisecond
	}
	if deadline, ok := ctx.Deadline(); ok {
		limit = min(limit, time.Until(deadline)*9/10)
	}
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("it timed out after %d ms", limit.Milliseconds()))
}

// WaitForPrograms is the Prepare function of a capability that runs other programs.
func WaitForPrograms(_ *Call, run *sandbox.Invocation) { run.Wait = 3 * MaxWait }
