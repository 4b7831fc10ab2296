package browser

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

var errCrashed = errors.New("the page or the browser crashed")

// tab is one page, in a profile of its own.
type tab struct {
	*visit
	page  abi.WebPage
	seen  watcher
	shot  []byte
	acted bool // its script has pressed, clicked or taken a screenshot
}

// open shows a page until its script ends.
func (v *visit) open(ctx context.Context, p abi.WebPage) (abi.PageOutcome, []byte) {
	t := &tab{visit: v, page: p}
	t.seen.pending = map[network.RequestID]bool{}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	value, err := t.show(ctx, fail)
	out := t.seen.outcome()
	if out.Value = value; err != nil {
		if out.Error = err.Error(); ctx.Err() != nil {
			out.Error = context.Cause(ctx).Error()
		}
	}
	return out, t.shot
}

func (t *tab) show(ctx context.Context, fail context.CancelCauseFunc) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	defer context.AfterFunc(t.running, func() { fail(errCrashed) })()
	way, err := (&proxy{allowed: t.Origins, site: t.site, seen: &t.seen}).listen(ctx)
	if err != nil {
		return nil, err
	}
	// The profile is made and disposed of here, and not by chromedp, which would leave it behind at a timeout.
	profile, err := ofBrowser(t.running, target.CreateBrowserContext, target.CreateBrowserContextParams{ProxyServer: way, ProxyBypassList: noBypass})
	if err != nil {
		return nil, err
	}
	defer func() { // which closes its popups too; it fails only if the browser is gone
		_, _ = ofBrowser(t.running, target.DisposeBrowserContext, target.DisposeBrowserContextParams(profile))
	}()
	tab, cancel := chromedp.NewContext(t.running, chromedp.WithExistingBrowserContext(profile.BrowserContextID), chromedp.WithDetachOnCancel())
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	if err := t.prepare(tab, profile.BrowserContextID, fail); err != nil {
		return nil, err
	}
	loaded, err := chromedp.Call(tab, page.Navigate, page.NavigateParams{URL: t.page.URL})
	if err == nil {
		_, err = t.seen.document(loaded.ErrorText)
	}
	if err != nil {
		return nil, err
	}
	return t.follow(tab)
}

func (t *tab) prepare(tab context.Context, profile cdp.BrowserContextID, fail context.CancelCauseFunc) error {
	err := chromedp.Listen(tab, func(event any) {
		switch event.(type) {
		case *inspector.EventTargetCrashed:
			fail(errCrashed)
		case *page.EventJavascriptDialogOpening: // an alert would stop the page for good
			go func() { _ = do(tab, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{}) }()
		default:
			t.seen.event(event)
		}
	})
	if err != nil {
		return err
	}
	t.seen.mu.Lock()
	t.seen.frame = cdp.FrameID(chromedp.FromContext(tab).Target.TargetID)
	t.seen.mu.Unlock()
	_, err = chromedp.CallBrowser(tab, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "deny", BrowserContextID: profile})
	var media []*emulation.MediaFeature
	for name, value := range t.Media {
		media = append(media, &emulation.MediaFeature{Name: name, Value: value})
	}
	return errors.Join(err,
		do(tab, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: t.page.Width, Height: t.page.Height, DeviceScaleFactor: 1}),
		do(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: media}),
		do(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}),
	)
}

// ofBrowser sends a command that must be seen through even when the visit is over, unless the browser hangs.
func ofBrowser[P, R any](running context.Context, command cdp.Command[P, R], params P) (R, error) {
	ctx, cancel := context.WithTimeout(running, 20*time.Second)
	defer cancel()
	return chromedp.CallBrowser(ctx, command, params)
}

// do sends a command that has no result.
func do[P any](tab context.Context, command cdp.Command[P, cdp.Empty], params P) error {
	_, err := chromedp.Call(tab, command, params)
	return err
}
