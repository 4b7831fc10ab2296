package browser

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// maxNoted bounds each list that a page can add to.
const maxNoted = 20

// watcher keeps what Chromium and the proxy tell of one page.
type watcher struct {
	mu         sync.Mutex
	frame      cdp.FrameID
	documents  int  // how many the frame has held
	errorPage  bool // whether the latest is Chromium's own
	status     int
	exceptions []string
	blocked    []string
	cause      string // why the proxy last failed a request
	pending    map[network.RequestID]bool
	busyAt     time.Time
}

func note(list []string, item string) []string {
	if len(list) == maxNoted || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (w *watcher) block(origin string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	origin = text.Clip(origin, 300)
	w.blocked, w.cause = note(w.blocked, origin), origin+" is not an allowed origin"
}

func (w *watcher) unreachable(address string, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cause = fmt.Sprintf("%s: %v", address, err)
}

// refusedScheme matches Chromium's own refusal of file: and its like, which no proxy sees.
var refusedScheme = regexp.MustCompile(`^Not allowed to load local resource: ([a-z0-9+.-]{1,30}:)`)

func (w *watcher) event(event any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if e.Type != network.ResourceTypeEventSource && e.Type != network.ResourceTypeMedia && e.LoaderID != "" {
			w.pending[e.RequestID], w.busyAt = true, time.Now()
		}
	case *network.EventLoadingFinished:
		w.finish(e.RequestID)
	case *network.EventLoadingFailed:
		w.finish(e.RequestID)
	case *page.EventFrameNavigated:
		if e.Frame.ParentID == "" {
			w.documents, w.errorPage = w.documents+1, e.Frame.UnreachableURL != ""
			clear(w.pending)
		}
	case *network.EventResponseReceived:
		if e.Type != network.ResourceTypeDocument {
			break
		}
		if e.FrameID == w.frame {
			w.status = int(e.Response.Status)
		} else {
			w.finish(e.RequestID) // a frame in another process reports its end there
		}
	case *runtime.EventExceptionThrown:
		w.exceptions = note(w.exceptions, describe(e.ExceptionDetails))
	case *page.EventFrameRequestedNavigation:
		if scheme, _, _ := strings.Cut(e.URL, ":"); !slices.Contains([]string{"http", "https", "about", "blob", "data", "javascript"}, scheme) {
			w.blocked = note(w.blocked, text.Clip(scheme, 30)+":")
		}
	case *log.EventEntryAdded:
		if match := refusedScheme.FindStringSubmatch(e.Entry.Text); match != nil {
			w.blocked = note(w.blocked, match[1])
		}
	}
}

func (w *watcher) finish(id network.RequestID) {
	if w.pending[id] {
		delete(w.pending, id)
		w.busyAt = time.Now()
	}
}

// describe returns an exception's message without its stack.
func describe(d *runtime.ExceptionDetails) string {
	message := d.Text
	if e := d.Exception; e != nil {
		message = cmp.Or(e.Description, string(e.Value), message)
	}
	message, _, _ = strings.Cut(message, "\n    at ")
	return text.Clip(message, 500)
}

// idle waits for the network to go quiet. A page that polls never does, so
// after a while any gap between requests will do, and in the end none.
func (w *watcher) idle(ctx context.Context) error {
	const quiet, impatient, longest = 250 * time.Millisecond, 1500 * time.Millisecond, 5 * time.Second
	for began := time.Now(); time.Since(began) < longest; {
		w.mu.Lock()
		done := len(w.pending) == 0 && (time.Since(w.busyAt) >= quiet || time.Since(began) >= impatient)
		w.mu.Unlock()
		if done {
			break
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
	return nil
}

// document returns the number of the current document, or why it is not the page's own.
func (w *watcher) document(failure string) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case failure == "" && !w.errorPage:
		return w.documents, nil
	case w.status >= 400:
		failure = fmt.Sprintf("HTTP %d", w.status)
	case w.cause != "" && (failure == "" || strings.Contains(failure, "EMPTY_RESPONSE") || strings.Contains(failure, "TUNNEL")):
		failure = w.cause
	}
	return 0, fmt.Errorf("the page did not load: %s", cmp.Or(failure, "it went on to an address that failed"))
}

func (w *watcher) outcome() abi.PageOutcome {
	w.mu.Lock()
	defer w.mu.Unlock()
	return abi.PageOutcome{Status: w.status, Exceptions: slices.Clone(w.exceptions), Blocked: slices.Sorted(slices.Values(w.blocked))}
}
