package sandbox

import (
	"context"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// clock times a call like a chess clock: while a host function runs, the
// module's time stands still and the host's allowance runs down instead.
type clock struct {
	ctx          context.Context
	cancel       context.CancelCauseFunc
	timer        *time.Timer
	deadline     time.Time
	hostTimeLeft time.Duration
}

func startClock(ctx context.Context, limit time.Duration) *clock {
	c := &clock{deadline: time.Now().Add(limit), hostTimeLeft: limit}
	c.ctx, c.cancel = context.WithCancelCause(ctx)
	c.timer = time.AfterFunc(limit, func() {
		c.cancel(fault.New(fault.Timeout, "The plugin was stopped at its time limit of %v. Nothing was written.", limit))
	})
	return c
}

// paused runs a host function. Once the host's allowance is spent, its context
// has already ended and the module's time runs on.
func (c *clock) paused(host func(context.Context)) {
	ctx, cancel := context.WithTimeout(c.ctx, c.hostTimeLeft)
	defer cancel()
	if c.hostTimeLeft <= 0 || !c.timer.Stop() {
		host(ctx)
		return
	}
	began := time.Now()
	host(ctx)
	took := time.Since(began)
	c.hostTimeLeft, c.deadline = c.hostTimeLeft-took, c.deadline.Add(took)
	c.timer.Reset(time.Until(c.deadline))
}

func (c *clock) stop() {
	c.timer.Stop()
	c.cancel(nil)
}
