package httpserver

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/server/auth"
)

// Front says how callers reach the server.
type Front struct {
	// URL is MCP's address as clients know it.
	URL *url.URL
	// AnyHost is set behind a proxy whose name is not known.
	AnyHost bool
	// Origins are the web pages that may call, in lower case.
	Origins []string
	// Proxies are believed when they say whom they forward for.
	Proxies []netip.Prefix
}

func hostname(r *http.Request) string { return (&url.URL{Host: r.Host}).Hostname() }

// checkHost stops a web page that has pointed its own name at this server.
func (f Front) checkHost(r *http.Request) *refusal {
	name := hostname(r)
	if f.AnyHost || auth.Loopback(name) || strings.EqualFold(name, f.URL.Hostname()) {
		return nil
	}
	if _, err := netip.ParseAddr(name); err == nil && r.URL.Path == metricsPath {
		return nil // as a scraper names a replica
	}
	return refuse(http.StatusForbidden, "the Host %.100q is not this server's; its operator can name one with --public-url", r.Host)
}

// checkOrigin admits programs, which send none, the server's own pages, and those that the operator listed.
func (f Front) checkOrigin(w http.ResponseWriter, r *http.Request) *refusal {
	w.Header().Add("Vary", "Origin")
	given := r.Header.Values("Origin")
	if given == nil {
		return nil
	}
	origin := strings.ToLower(strings.Join(given, ","))
	own := origin == Origin(f.URL) || auth.Loopback(hostname(r)) && origin == "http://"+strings.ToLower(r.Host)
	if !own && !slices.Contains(f.Origins, origin) {
		return refuse(http.StatusForbidden, "the Origin %.100q is not allowed; its operator can allow it with --allowed-origin", origin)
	}
	w.Header().Set("Access-Control-Allow-Origin", given[0])
	w.Header().Set("Access-Control-Expose-Headers", "Mcp-Session-Id, Retry-After, WWW-Authenticate")
	return nil
}

// Origin returns a URL's origin as a browser writes it.
func Origin(u *url.URL) string {
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.ToLower(strings.TrimSuffix(u.Host, usualPort))
}

func isPreflight(r *http.Request) bool {
	return r.Method == http.MethodOptions && r.Header.Get("Origin") != "" && r.Header.Get("Access-Control-Request-Method") != ""
}

func preflight(w http.ResponseWriter, r *http.Request) *refusal {
	w.Header().Set("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE")
	w.Header().Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
	w.Header().Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func forwarded(r *http.Request) bool {
	return r.Header.Get("X-Forwarded-For")+r.Header.Get("Forwarded") != ""
}

// network returns where a request comes from: an IPv4 address, or the /64 that one IPv6 user has.
// It reads X-Forwarded-For from the end, since all before the last trusted proxy's entry is the caller's own word.
func (f Front) network(r *http.Request) netip.Prefix {
	from := address(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		before := address(strings.TrimSpace(hop))
		if !before.IsValid() || !slices.ContainsFunc(f.Proxies, func(p netip.Prefix) bool { return p.Contains(from) }) {
			break
		}
		from = before
	}
	network, _ := from.Prefix(min(from.BitLen(), 64))
	return network
}

func address(s string) netip.Addr {
	found, err := netip.ParseAddr(s)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(s)
		found = withPort.Addr()
	}
	return found.Unmap().WithZone("")
}
