package hosting_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// load is callers that add evidence through both replicas, and what each was told.
type load struct {
	cluster
	callers sync.WaitGroup
	stop    atomic.Bool
	acks    chan struct{}
	told    sync.Map // an error or nil, by the evidence's body
}

func (f cluster) load() *load {
	l := &load{cluster: f, acks: make(chan struct{})}
	f.t.Cleanup(l.end)
	for caller := range 6 {
		l.callers.Go(func() {
			for n := 0; !l.stop.Load(); n++ {
				body := fmt.Sprintf("Caller %d saw visitor %d.", caller, n)
				_, err := f.replicas[caller%2].try("sd_evidence_add",
					`{"projectId": %q, "kind": "observation", "source": "desk", "body": %q}`, f.project, body)
				if l.told.Store(body, err); errors.Is(err, errNoReply) {
					return
				} else if err != nil {
					time.Sleep(20 * time.Millisecond)
					continue
				}
				select {
				case l.acks <- struct{}{}:
				default:
				}
			}
		})
	}
	return l
}

func (l *load) end() {
	l.stop.Store(true)
	l.callers.Wait()
}

// awaitWrites waits for some more writes to be acknowledged.
func (l *load) awaitWrites() {
	l.t.Helper()
	for range 20 {
		select {
		case <-l.acks:
		case <-time.After(3 * time.Minute):
			l.t.Fatal("no write is acknowledged")
		}
	}
}

// check holds that what was acknowledged is stored once, what was refused never, and what got no reply at most once.
func (l *load) check(through replica) {
	l.end()
	stored := map[string]int{}
	for cursor := "null"; cursor != ""; {
		page := through.call("sd_evidence_list", `{"projectId": %q, "cursor": %s}`, l.project, cursor)
		for _, evidence := range page.GetList("evidence") {
			stored[evidence.GetString("body")]++
		}
		if cursor = ""; page.GetString("nextCursor") != "" {
			cursor = page.Get("nextCursor").String()
		}
	}
	for body, told := range l.told.Range {
		err, _ := told.(error)
		switch times := stored[body.(string)]; {
		case err == nil && times == 1:
		case err != nil && times == 0 && strings.Contains(err.Error(), "Nothing was written"):
		case errors.Is(err, errNoReply) && times <= 1:
		default:
			l.t.Errorf("%q is stored %d times, and its caller was told %v", body, times, err)
		}
	}
}

func TestAReplicaIsKilledUnderLoad(t *testing.T) {
	l := newCluster(t).load()
	l.awaitWrites()
	hosttest.Must(t, l.replicas[0].Process.Kill())
	l.awaitWrites()
	l.check(l.replicas[1])
}

func TestTheDatabaseIsRestartedAndCrashedUnderLoad(t *testing.T) {
	l := newCluster(t).load()
	for _, mode := range []string{"fast", "immediate", "immediate"} {
		l.awaitWrites()
		l.server.Stop(mode)
		l.server.Start()
	}
	l.awaitWrites()
	for _, r := range l.replicas {
		l.check(r)
	}
}
