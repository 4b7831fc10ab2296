package browser

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser/jsbundle"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser/npm"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
)

const (
	maxPages       = 256 // in one visit
	maxWindowWidth = 7680
)

// Session is the capability for the length of one call.
type Session struct {
	Chromium *Chromium
	Origins  Origins
	Packages npm.Set
	Files    *files.Session
	// Acted is set once a page has been opened.
	Acted *bool
}

// Funcs returns the host functions.
func (c *Session) Funcs() capability.Set {
	return capability.NewSet(capability.Bind(abi.BrowserVisitFunc, c.visit), capability.Bind(abi.BrowserCompareFunc, c.compare))
}

// visit is what the pages of one request share.
type visit struct {
	*Session
	abi.Visit
	running context.Context
	site    http.Handler
}

func (c *Session) visit(call context.Context, r abi.Visit) ([]abi.PageOutcome, error) {
	v := &visit{Session: c, Visit: r}
	ctx, cancel := capability.WithTimeout(call, r.TimeoutMs)
	defer cancel()
	err := v.admit()
	if err == nil {
		err = c.Packages.Check()
	}
	if err == nil && r.Site != nil {
		v.site, err = c.build(ctx, *r.Site)
	}
	if err == nil {
		v.running, err = c.Chromium.start(ctx)
	}
	if err != nil {
		return nil, err
	}
	*c.Acted = true
	outcomes, shots := make([]abi.PageOutcome, len(r.Pages)), make([][]byte, len(r.Pages))
	var all sync.WaitGroup
	for i, page := range v.Pages {
		select {
		case c.Chromium.tabs <- struct{}{}:
			all.Go(func() {
				outcomes[i], shots[i] = v.open(ctx, page)
				<-c.Chromium.tabs
			})
		case <-ctx.Done():
			outcomes[i].Error = context.Cause(ctx).Error()
		}
	}
	all.Wait()
	for i, page := range v.Pages {
		if shots[i] != nil && page.Screenshot != "" && outcomes[i].Error == "" {
			err = cmp.Or(err, c.Files.Stage(page.Screenshot, shots[i]))
		}
	}
	return outcomes, cmp.Or(err, call.Err())
}

// admit refuses a request before anything is opened, and places the site's own pages.
func (v *visit) admit() error {
	if len(v.Pages) > maxPages {
		return fault.Limit("pages", "A visit may open at most %d pages.", maxPages)
	}
	for i, page := range v.Pages {
		switch u, err := url.Parse(page.URL); {
		case min(page.Width, page.Height) < 1 || max(page.Width, page.Height) > maxWindowWidth:
			return fault.New(fault.Invalid, "A page's width and height must be from 1 to %d.", maxWindowWidth)
		case v.Site != nil && strings.HasPrefix(page.URL, "/"):
			v.Pages[i].URL = "http://" + siteHost + page.URL
		case err != nil || !isWeb(u):
			return fault.New(fault.Denied, "The URL must start with http:// or https://, name a host, and have no user or password.")
		case !v.Origins.allow(originOf(u)):
			return fault.New(fault.Denied, "%.200q is not localhost, 127.0.0.1, [::1] or an origin that the operator allowed.", originOf(u))
		}
	}
	return nil
}

// build bundles a site, and returns what serves it.
func (c *Session) build(ctx context.Context, site abi.Site) (http.Handler, error) {
	packages, closePackages := c.Packages.Open()
	defer closePackages()
	bundle, err := jsbundle.Build(ctx, site.Entry, site.Folder, c.Files.Read, packages)
	served := map[string][]byte{"/index.html": []byte(site.HTML), "/bundle.js": bundle.JS, "/bundle.css": bundle.CSS}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path
		if name == "/" {
			name = "/index.html"
		}
		if content, ok := served[name]; ok {
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
		} else {
			http.NotFound(w, r)
		}
	}), err
}
