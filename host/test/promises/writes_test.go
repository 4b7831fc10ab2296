package e2e

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestAGoodCallCommitsItsRecordAndItsFile(t *testing.T) {
	c := newCell(t)
	c.allows("misbehave", "nothing", "")
	written, err := os.ReadFile(filepath.Join(c.root, "out", "nothing.txt"))
	if err != nil || string(written) != "written" || !strings.Contains(c.state(), "before nothing") {
		t.Errorf("file %q, %v; state %s", written, err, c.state())
	}
}

func TestARefusedFirstWriteMakesNoStateFolder(t *testing.T) {
	newCell(t).stops("misbehave", "put", `notes {"id": "n", "room": "hall", "box": "none"}`, fault.DanglingReference)
}

func TestAFailedCallCommitsNothing(t *testing.T) {
	c := newCell(t)
	c.allows("misbehave", "furnish", "")
	for _, attempt := range []struct{ deed, with, code string }{
		{"fail", "no", fault.Other},
		{"panic", "", fault.Crashed},
		{"exit", "", fault.Crashed},
		{"break contract", "", fault.BadResult},
		{"nest", "", fault.BadResult},
		{"say", strings.Repeat("a", 50_000), fault.BudgetExceeded},
		{"write", "out/new/" + strings.Repeat("a", 300), fault.Denied},
		{"promise", "", fault.LimitationMissing},
		{"put", `notes {"id": "n", "room": "hall", "count": -1}`, fault.BadRecord},
		{"put", `notes {"id": "n", "room": "hall", "extra": 1}`, fault.BadRecord},
		{"put", `notes {"id": "n", "room": ""}`, fault.BadRecord},
		{"put", `notes {"room": "hall"}`, fault.BadRecord},
		{"put", `notes {"id": "n", "room": "hall", "box": "box", "box": "none"}`, fault.BadRecord},
		{"put", `notes {"id": "n", "room": "hall", "box": "none"}`, fault.DanglingReference},
		{"put", `notes {"id": "n", "room": "attic", "box": "box"}`, fault.DanglingReference},
		{"delete", "boxes box", fault.DanglingReference},
		{"put", `boxes {"id": "box", "room": "attic"}`, fault.Denied},
		{"put", `log {"id": "first"}`, fault.Denied},
		{"delete", "log first", fault.Denied},
	} {
		if refusal := c.stops("misbehave", attempt.deed, attempt.with, attempt.code); strings.Contains(refusal.Message, "secret") {
			t.Errorf("a panic's text reached the client: %s", refusal.Message)
		}
	}
	c.allows("misbehave", "delete", "notes packed")
	c.allows("misbehave", "delete", "boxes box")
}

func TestAReadOnlyToolCannotWrite(t *testing.T) {
	c := newCell(t)
	c.allows("misbehave", "furnish", "")
	c.stops("misbehave_reading", "put", `log {"id": "second"}`, fault.Denied)
	c.stops("misbehave_reading", "delete", "notes packed", fault.Denied)
	c.stops("misbehave_reading", "write", "out/new.txt", fault.Denied)
	c.stops("misbehave_reading", "write and carry on", "out/new.txt", fault.Denied)
}

func TestRunawaysAreStopped(t *testing.T) {
	c := newCell(t)
	c.allows("misbehave", "furnish", "")
	for _, deed := range []string{"loop", "sleep", "pester"} {
		c.stops("misbehave_briefly", deed, "", fault.Timeout)
	}
	for deed, limit := range map[string]string{"recurse": "stack", "hoard": "memory", "flood the result": "output", "flood the log": "log"} {
		if got := c.stops("misbehave", deed, "", fault.LimitExceeded).Body.Get("error").Get("details").GetString("limit"); got != limit {
			t.Errorf("%s met the limit on %s", deed, got)
		}
	}
}

func TestGarbageDoesNotCountAgainstTheMemoryLimit(t *testing.T) {
	newCell(t).allows("misbehave_reading", "litter", "")
}

func TestCancellingStopsOneCallWhileOthersRun(t *testing.T) {
	c := newCell(t, func(c *config.Config) { c.Limits.Seconds = 3600 })
	c.allows("misbehave", "furnish", "")
	before := c.state()
	for _, deed := range []string{"loop", "sleep"} {
		ctx, cancel := context.WithCancel(t.Context())
		stopped := make(chan error)
		go func() {
			_, err := c.CallTool(ctx, "misbehave", arguments(deed, ""))
			stopped <- err
		}()
		time.Sleep(100 * time.Millisecond) // it holds without this, but says more once the call is running
		c.allows("misbehave_reading", "nothing", "")
		c.stops("misbehave", "panic", "", fault.Crashed)
		cancel()
		if code := call.AsRefusal(<-stopped).Code; code != fault.Cancelled || c.state() != before {
			t.Errorf("%s ended with %s, leaving %s", deed, code, c.state())
		}
	}
}

func TestNoUpdateIsLostBetweenHosts(t *testing.T) {
	c := newCell(t)
	hosts := []*call.Host{c.Host, hosttest.Open(t, c.Config)}
	var callers sync.WaitGroup
	for i := range 4 {
		callers.Go(func() {
			for range 10 {
				if _, err := hosts[i%2].CallTool(t.Context(), "misbehave", arguments("count", "")); err != nil {
					t.Error(err)
				}
			}
		})
	}
	callers.Wait()
	if got := c.allows("misbehave", "count", "").GetString("text"); got != "41" {
		t.Errorf("the counter is at %s after 41 calls", got)
	}
}
