package promises_test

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
	c := hosttest.NewRogue(t)
	c.Allows("misbehave", "nothing", "")
	written, err := os.ReadFile(filepath.Join(c.Root, "out", "nothing.txt"))
	if err != nil || string(written) != "written" || !strings.Contains(c.Snapshot(), "before nothing") {
		t.Errorf("file %q, %v; state %s", written, err, c.Snapshot())
	}
}

func TestARefusedFirstWriteMakesNoStateFolder(t *testing.T) {
	hosttest.NewRogue(t).Refuses("misbehave", "put", `notes {"id": "n", "room": "hall", "box": "none"}`,
		fault.DanglingReference)
}

func TestAFailedCallCommitsNothing(t *testing.T) {
	c := hosttest.NewRogue(t)
	c.Allows("misbehave", "furnish", "")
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
		if refusal := c.Refuses("misbehave", attempt.deed, attempt.with, attempt.code); strings.Contains(refusal.Message, "secret") {
			t.Errorf("a panic's text reached the client: %s", refusal.Message)
		}
	}
	c.Allows("misbehave", "delete", "notes packed")
	c.Allows("misbehave", "delete", "boxes box")
}

func TestAReadOnlyToolCannotWrite(t *testing.T) {
	c := hosttest.NewRogue(t)
	c.Allows("misbehave", "furnish", "")
	c.Refuses("misbehave_reading", "put", `log {"id": "second"}`, fault.Denied)
	c.Refuses("misbehave_reading", "delete", "notes packed", fault.Denied)
	c.Refuses("misbehave_reading", "write", "out/new.txt", fault.Denied)
	c.Refuses("misbehave_reading", "write and carry on", "out/new.txt", fault.Denied)
}

func TestRunawaysAreStopped(t *testing.T) {
	c := hosttest.NewRogue(t)
	c.Allows("misbehave", "furnish", "")
	for _, deed := range []string{"loop", "sleep", "pester"} {
		c.Refuses("misbehave_briefly", deed, "", fault.Timeout)
	}
	for deed, limit := range map[string]string{"recurse": "stack", "hoard": "memory", "flood the result": "output", "flood the log": "log"} {
		if got := c.Refuses("misbehave", deed, "", fault.LimitExceeded).Body.Get("error").Get("details").GetString("limit"); got != limit {
			t.Errorf("%s met the limit on %s", deed, got)
		}
	}
}

func TestGarbageDoesNotCountAgainstTheMemoryLimit(t *testing.T) {
	hosttest.SkipIfShort(t, "it is large")
	hosttest.NewRogue(t).Allows("misbehave_reading", "litter", "")
}

func TestCancellingStopsOneCallWhileOthersRun(t *testing.T) {
	c := hosttest.NewRogue(t, func(c *config.Config) { c.Limits.Seconds = 3600 })
	c.Allows("misbehave", "furnish", "")
	before := c.Snapshot()
	for _, deed := range []string{"loop", "sleep"} {
		ctx, cancel := context.WithCancel(t.Context())
		stopped := make(chan error)
		go func() {
			_, err := c.CallTool(ctx, "misbehave", hosttest.RogueArgs(deed, ""))
			stopped <- err
		}()
		time.Sleep(100 * time.Millisecond) // it holds without this, but says more once the call is running
		c.Allows("misbehave_reading", "nothing", "")
		c.Refuses("misbehave", "panic", "", fault.Crashed)
		cancel()
		if code := call.AsRefusal(<-stopped).Code; code != fault.Cancelled || c.Snapshot() != before {
			t.Errorf("%s ended with %s, leaving %s", deed, code, c.Snapshot())
		}
	}
}

func TestNoUpdateIsLostBetweenHosts(t *testing.T) {
	c := hosttest.NewRogue(t)
	hosts := []*hosttest.Host{c.Host, hosttest.Open(t, c.Config)}
	var callers sync.WaitGroup
	for i := range 4 {
		callers.Go(func() {
			for range 10 {
				if _, err := hosts[i%2].CallTool(t.Context(), "misbehave", hosttest.RogueArgs("count", "")); err != nil {
					t.Error(err)
				}
			}
		})
	}
	callers.Wait()
	if got := c.Allows("misbehave", "count", "").GetString("text"); got != "41" {
		t.Errorf("the counter is at %s after 41 calls", got)
	}
}
