package e2e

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
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// misdeed is a call to the rogue plugin, and the code that it must be refused with.
type misdeed struct{ tool, deed, with, code string }

var misdeeds = []misdeed{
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
	s := newStress(t)
	c := newCrowd(t)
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
	return f.HeapKiB > warm.HeapKiB+crowdSize*1024 || f.ResidentMiB > warm.ResidentMiB+crowdSize*12 ||
		f.Goroutines > warm.Goroutines || f.Files > warm.Files+crowdSize*3
}

const crowdSize = 4

// crowd is several callers on one MCP session.
type crowd struct {
	t          *testing.T
	session    *mcp.ClientSession
	misbehaved atomic.Int64

	counting sync.Mutex
	counted  int
}

func newCrowd(t *testing.T) *crowd {
	c := hosttest.Config(t.TempDir())
	hosttest.Write(t, c.Root, "data/open.txt", "open")
	c.Plugins, c.PluginPaths = []string{"docs"}, []string{hosttest.Plugin(t, "testdata/rogue")}
	c.Limits.MemoryMiB, c.Limits.OutputMiB = 64, 1
	hosttest.Write(t, c.Root, "README.md", "# Trams\n\nThe tram runs hourly.\n")
	installed, err := mount.Load(t.Context(), hosttest.Builtins(t), c.PluginPaths)
	hosttest.Must(t, err)
	surface, err := mount.New(c, installed, func(string) string { return "" })
	hosttest.Must(t, err)
	host, err := call.Open(t.Context(), surface, log.New(io.Discard, "", 0)) // each crash is logged, and the test would keep that
	hosttest.Must(t, err)
	t.Cleanup(host.Close)
	return &crowd{t: t, session: hosttest.Connect(t, host, nil)}
}

// stretch makes some calls. The misdeeds come in turn, so that each has its share.
func (c *crowd) stretch(s stress, number, calls, oneIn int) {
	var callers sync.WaitGroup
	var made atomic.Int64
	for caller := range crowdSize {
		random := s.random(number*crowdSize + caller)
		callers.Go(func() {
			for n := made.Add(1); n <= int64(calls) && !c.t.Failed(); n = made.Add(1) {
				if n%int64(oneIn) == 0 {
					c.misbehave(misdeeds[c.misbehaved.Add(1)%int64(len(misdeeds))], random)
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

func (c *crowd) behave(random *rand.Rand) {
	ctx := c.t.Context()
	switch n := random.IntN(100); {
	case n < 2:
		c.counting.Lock()
		defer c.counting.Unlock()
		c.counted++
		holds(c.t, c.call(ctx, "misbehave", arguments("count", "")), fmt.Sprintf(`{"text":"%d"}`, c.counted))
	case n < 10:
		holds(c.t, c.call(ctx, "search_docs", []byte(`{"query": "tram"}`)), "runs hourly")
	case n < 30:
		holds(c.t, c.call(ctx, "misbehave_reading", arguments("query", "notes")), `{"text":""}`)
	case n < 50:
		holds(c.t, c.call(ctx, "misbehave_storeless", arguments("read", "data/open.txt")), `{"text":"open"}`)
	default:
		word := fmt.Sprint(random.Uint64())
		holds(c.t, c.call(ctx, "misbehave_storeless", arguments("say", word)), word)
	}
}

func (c *crowd) misbehave(m misdeed, random *rand.Rand) {
	ctx, want := c.t.Context(), `"code":"`+m.code+`"`
	if m.code == fault.Cancelled {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(1+random.IntN(30))*time.Millisecond)
		defer cancel()
		want = context.DeadlineExceeded.Error()
	}
	if got := c.call(ctx, m.tool, arguments(m.deed, m.with)); !strings.Contains(got, want) {
		c.t.Errorf("%s: want %s, got %.300s", m.deed, want, got)
	}
}

// call returns the text of a result, or of the client's error.
func (c *crowd) call(ctx context.Context, tool string, arguments json.RawMessage) string {
	result, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return err.Error()
	}
	return result.Content[0].(*mcp.TextContent).Text
}
