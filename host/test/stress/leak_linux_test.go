package stress_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// badCall is a call to the rogue plugin, and the code that it must be refused with.
type badCall struct{ tool, deed, with, code string }

var badCalls = []badCall{
	{"misbehave", "panic", "", fault.Crashed},
	{"misbehave", "exit", "", fault.Crashed},
	{"misbehave_briefly", "loop", "", fault.Timeout},
	{"misbehave", "loop", "", fault.Cancelled},
	{"misbehave", "sleep", "", fault.Cancelled},
	{"misbehave", "pester", "", fault.Cancelled},
	{"misbehave", "recurse", "", fault.LimitExceeded},
	{"misbehave", "hoard", "", fault.LimitExceeded},
	{"misbehave", "flood the log", "", fault.LimitExceeded},
	{"misbehave", "flood the result", "", fault.LimitExceeded},
	{"misbehave", "break contract", "", fault.BadResult},
	{"misbehave", "nest", "", fault.BadResult},
	{"misbehave", "write", "private.txt", fault.Denied},
	{"misbehave_reading", "put", `log {"id": "x"}`, fault.Denied},
	{"misbehave", "put", `notes {"id": "n", "room": "hall", "box": "none"}`, fault.DanglingReference},
}

// TestStressNothingLeaks measures this process, so it is not parallel.
func TestStressNothingLeaks(t *testing.T) {
	hosttest.SkipIfShort(t, "it is a stress test")
	s := newStress(t)
	c := newCallerPool(t)
	stretches, calls, oneIn := s.size(2, 10), s.size(500, 10_000), s.size(33, 50)
	c.stretch(s, 0, s.size(240, 2000), s.size(16, oneIn))
	warm := measureFootprint(t)
	t.Logf("warm: %+v", warm)
	for n := 1; n <= stretches; n++ {
		c.stretch(s, n, calls, oneIn)
		// A cancelled call is answered at once, and ends a moment later.
		now := measureFootprint(t)
		for began := time.Now(); now.exceeds(warm); now = measureFootprint(t) {
			if time.Since(began) > 10*time.Second {
				t.Fatalf("%d calls later: %+v", n*calls, now)
			}
			time.Sleep(100 * time.Millisecond)
		}
		t.Logf("%d calls later: %+v", n*calls, now)
	}
	t.Logf("%d calls misbehaved, and %d wrote", c.misbehaved.Load(), c.counted)
}

// footprint is what the process holds. Instances' memory is mapped, so only the resident size shows it.
type footprint struct{ HeapKiB, ResidentMiB, Goroutines, Files int }

func measureFootprint(t *testing.T) footprint {
	runtime.GC() // the second collection, below, empties the pools
	debug.FreeOSMemory()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	files, err := os.ReadDir("/proc/self/fd")
	hosttest.Must(t, err)
	statm, err := os.ReadFile("/proc/self/statm")
	hosttest.Must(t, err)
	var mapped, resident int
	_, err = fmt.Sscan(string(statm), &mapped, &resident)
	hosttest.Must(t, err)
	return footprint{int(memory.HeapAlloc >> 10), resident * os.Getpagesize() >> 20, runtime.NumGoroutine(), len(files)}
}

// exceeds allows for pools that are fuller than they were: an instance and a connection to the store for each caller.
func (f footprint) exceeds(warm footprint) bool {
	return f.HeapKiB > warm.HeapKiB+poolSize*1024 || f.ResidentMiB > warm.ResidentMiB+poolSize*12 ||
		f.Goroutines > warm.Goroutines || f.Files > warm.Files+poolSize*3
}

const poolSize = 4

// callerPool is several callers on one MCP session.
type callerPool struct {
	t          *testing.T
	session    *mcp.ClientSession
	misbehaved atomic.Int64

	counting sync.Mutex
	counted  int
}

func newCallerPool(t *testing.T) *callerPool {
	c := hosttest.Config(t.TempDir())
	hosttest.Write(t, c.Root, "data/open.txt", "open")
	c.Plugins, c.PluginPaths = []string{"docs"}, []string{hosttest.TestPlugin(t, "rogue")}
	c.Limits.MemoryMiB, c.Limits.OutputMiB = 64, 1
	hosttest.Write(t, c.Root, "README.md", "# Trams\n\nThe tram runs hourly.\n")
	host := hosttest.OpenWithLog(t, c, log.New(io.Discard, "", 0)) // each crash is logged, and the test would keep that
	return &callerPool{t: t, session: hosttest.Connect(t, host, nil)}
}

// stretch makes some calls. The bad ones come in turn, so that each has its share.
func (c *callerPool) stretch(s stress, number, calls, oneIn int) {
	var callers sync.WaitGroup
	var made atomic.Int64
	for caller := range poolSize {
		random := s.random(number*poolSize + caller)
		callers.Go(func() {
			for n := made.Add(1); n <= int64(calls) && !c.t.Failed(); n = made.Add(1) {
				if n%int64(oneIn) == 0 {
					c.misbehave(badCalls[c.misbehaved.Add(1)%int64(len(badCalls))], random)
				} else {
					c.behave(random)
				}
			}
		})
	}
	if callers.Wait(); c.t.Failed() {
		c.t.FailNow()
	}
}

func (c *callerPool) behave(random *rand.Rand) {
	ctx := c.t.Context()
	switch n := random.IntN(100); {
	case n < 2:
		c.counting.Lock()
		defer c.counting.Unlock()
		c.counted++
		hosttest.Contains(c.t, c.call(ctx, "misbehave", hosttest.RogueArgs("count", "")),
			fmt.Sprintf(`{"text":"%d"}`, c.counted))
	case n < 10:
		hosttest.Contains(c.t, c.call(ctx, "search_docs", []byte(`{"query": "tram"}`)), "runs hourly")
	case n < 30:
		hosttest.Contains(c.t, c.call(ctx, "misbehave_reading", hosttest.RogueArgs("query", "notes")), `{"text":""}`)
	case n < 50:
		hosttest.Contains(c.t, c.call(ctx, "misbehave_storeless", hosttest.RogueArgs("read", "data/open.txt")),
			`{"text":"open"}`)
	default:
		word := fmt.Sprint(random.Uint64())
		hosttest.Contains(c.t, c.call(ctx, "misbehave_storeless", hosttest.RogueArgs("say", word)), word)
	}
}

func (c *callerPool) misbehave(m badCall, random *rand.Rand) {
	ctx, want := c.t.Context(), `"code":"`+m.code+`"`
	if m.code == fault.Cancelled {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(1+random.IntN(30))*time.Millisecond)
		defer cancel()
		want = context.DeadlineExceeded.Error()
	}
	if got := c.call(ctx, m.tool, hosttest.RogueArgs(m.deed, m.with)); !strings.Contains(got, want) {
		c.t.Errorf("%s: want %s, got %.300s", m.deed, want, got)
	}
}

// call returns the text of a result, or of the client's error.
func (c *callerPool) call(ctx context.Context, tool string, arguments json.RawMessage) string {
	result, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return err.Error()
	}
	return result.Content[0].(*mcp.TextContent).Text
}
