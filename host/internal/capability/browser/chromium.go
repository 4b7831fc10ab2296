// Package browser opens pages in Chromium for a plugin, and runs the plugin's script in each.
// A page's only way out is a proxy that holds it to the allowed origins.
package browser

import (
	"context"
	"os"
	"sync"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// Failed is the code of a browser that is missing or does not start.
const Failed = "BROWSER_ERROR"

// maxTabs is how many pages are open at once. They spend much of their time waiting.
const maxTabs = 8

// Chromium starts at first use, and again if it has died. It is safe for concurrent use.
type Chromium struct {
	named string
	tabs  chan struct{}

	mu      sync.Mutex
	running context.Context
	stop    func()
}

// New returns the browser at the named path or, for "", wherever Find finds one.
func New(named string) *Chromium { return &Chromium{named: named, tabs: make(chan struct{}, maxTabs)} }

// start returns the running browser, which outlives ctx once it is up.
func (c *Chromium) start(ctx context.Context) (context.Context, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running != nil && c.running.Err() == nil {
		return c.running, nil
	}
	c.end()
	found := Find(c.named)
	if !found.Ready {
		return nil, fault.New(Failed, "%s", found.Advice())
	}
	profile, err := newProfile()
	if err != nil {
		return nil, fault.New(Failed, "Chromium has no temporary folder to work in.").Because(err)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options(found.ExecutablePath, profile)...)
	quiet := func(string, ...any) {}
	running, cancel := chromedp.NewContext(allocator, chromedp.WithLogf(quiet), chromedp.WithErrorf(quiet))
	c.running, c.stop = running, func() { cancel(); stop(); removeProfile(profile) }
	defer context.AfterFunc(ctx, stop)()
	if _, err := chromedp.Targets(running); err != nil {
		c.end()
		return nil, fault.New(Failed, "Chromium did not start in time, or at all. `proviso setup` says why.").Because(err)
	}
	return running, nil
}

// Try starts the browser, and returns in full why it could not.
func (c *Chromium) Try(ctx context.Context) error {
	_, err := c.start(ctx)
	if err != nil && fault.From(err).Cause != nil {
		return fault.From(err).Cause
	}
	return err
}

// Close ends the browser and removes its profile.
func (c *Chromium) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running != nil && c.running.Err() == nil {
		// Asked, it tidies its own temporary files. It is killed in any case.
		ctx, cancel := context.WithTimeout(c.running, 2*time.Second)
		defer cancel()
		_ = chromedp.Cancel(ctx)
	}
	c.end()
}

func (c *Chromium) end() {
	if c.stop != nil {
		c.stop()
	}
	c.running, c.stop = nil, nil
}

// options drive Chromium through a pipe: it opens no port, and exits when this process does, however that ends.
func options(path, profile string) []chromedp.ExecAllocatorOption {
	all := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.UserDataDir(profile), chromedp.Headless,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it does not start otherwise
		// Chromium looks up no name itself, and what belongs to no page goes to a proxy that does not exist.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.ProxyServer("http://nowhere.invalid"), chromedp.Flag("proxy-bypass-list", noBypass),
		// UDP would go round the proxy. The full browser reads the first flag, and the headless shell the second.
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("force-color-profile", "srgb"), chromedp.Flag("password-store", "basic"),
		chromedp.Flag("disable-features", "AutofillServerCommunication,BackForwardCache,HttpsUpgrades,MediaRouter,OptimizationHints,"+
			"PaintHolding,RenderDocument,SpareRendererForSitePerProcess,Translate,WebRtcHideLocalIpsWithMdns,"+
			"WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI"),
	}
	for _, name := range []string{
		"no-first-run", "no-default-browser-check", "no-startup-window", "no-pings", "use-mock-keychain", "enable-automation",
		"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic", "disable-domain-reliability",
		"disable-breakpad", "disable-default-apps", "disable-extensions", "disable-component-extensions-with-background-pages",
		"disable-gpu", "disable-dev-shm-usage", "disable-field-trial-config", "disable-hang-monitor",
		"disable-background-timer-throttling", "disable-backgrounding-occluded-windows", "disable-renderer-backgrounding",
	} {
		all = append(all, chromedp.Flag(name, true))
	}
	return all
}
