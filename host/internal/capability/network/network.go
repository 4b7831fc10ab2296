// Package network makes a plugin's HTTP requests, to the hosts that the operator allowed.
package network

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// Failed is the code of a request that was allowed and got no response.
const Failed = "HTTP_ERROR"

const (
	maxBodyBytes   = 8 << 20
	maxRequests    = 100 // in one call
	maxRedirects   = 5
	connectTimeout = 10 * time.Second
)

// Client is one plugin's reach. It uses no proxy, which would hide the address dialled.
type Client struct {
	hosts     []HostPattern
	secrets   Secrets
	lookup    func(ctx context.Context, network, name string) ([]netip.Addr, error)
	transport *http.Transport
}

// New returns a client that reaches only the hosts.
func New(hosts []HostPattern, secrets Secrets) *Client {
	c := &Client{hosts: hosts, secrets: secrets, lookup: net.DefaultResolver.LookupNetIP}
	c.transport = &http.Transport{DialContext: c.dial, ForceAttemptHTTP2: true, MaxIdleConns: 8, IdleConnTimeout: 30 * time.Second, MaxResponseHeaderBytes: 64 << 10}
	return c
}

// Close ends the connections that are kept for later requests.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// RoundTrip checks each request, a redirected one too, and adds the secrets of its own host.
func (c *Client) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Scheme != "https" && r.URL.Scheme != "http" || !slices.ContainsFunc(c.hosts, func(h HostPattern) bool { return h.Matches(r.URL) }) {
		return nil, fault.New(fault.Denied, "%.200q is not among the hosts that the operator allowed for this plugin.", c.secrets.Redact(r.URL.Scheme+"://"+r.URL.Host))
	}
	r = r.Clone(r.Context())
	for _, name := range []string{"Accept-Encoding", "Range", "Referer"} { // a secret that is echoed must come back plain and whole
		r.Header.Del(name)
	}
	if err := c.secrets.addTo(r); err != nil {
		return nil, err
	}
	return c.transport.RoundTrip(r)
}

// Session is the capability for the length of one call.
type Session struct {
	*Client
	ReadOnly bool
	// Acted is set once a request may have changed something.
	Acted *bool

	requests int
}

// Funcs returns the host functions.
func (c *Session) Funcs() capability.Set {
	return capability.NewSet(capability.Bind(abi.HTTPSendFunc, c.Send))
}

// Send makes a request and follows its redirects.
func (c *Session) Send(ctx context.Context, r abi.HTTPRequest) (abi.HTTPResponse, error) {
	method := strings.ToUpper(cmp.Or(r.Method, http.MethodGet))
	reads := method == http.MethodGet || method == http.MethodHead
	request, err := http.NewRequestWithContext(ctx, method, r.URL, bytes.NewReader(r.Body))
	switch c.requests++; {
	case err != nil || !reads && !slices.Contains([]string{"POST", "PUT", "PATCH", "DELETE", "OPTIONS"}, method):
		return abi.HTTPResponse{}, fault.New(fault.Invalid, "%.20q and %.200q are not an HTTP method and a URL.", method, c.secrets.Redact(r.URL))
	case c.ReadOnly && !reads:
		return abi.HTTPResponse{}, fault.New(fault.Denied, "This call is read-only, so it can send only GET and HEAD.")
	case c.requests > maxRequests:
		return abi.HTTPResponse{}, fault.Limit("requests", "A call may make at most %d HTTP requests.", maxRequests)
	}
	request.Header.Set("User-Agent", "proviso")
	for name, value := range r.Headers {
		request.Header.Set(name, value)
	}
	*c.Acted = *c.Acted || !reads
	response, err := (&http.Client{Transport: c.Client, CheckRedirect: limitRedirects}).Do(request)
	if err != nil {
		return abi.HTTPResponse{}, c.explain(ctx, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBodyBytes+1))
	if len(body) > maxBodyBytes {
		return abi.HTTPResponse{}, fault.Limit("body", "The response is larger than the limit of %d MiB.", maxBodyBytes>>20)
	} else if err != nil {
		return abi.HTTPResponse{}, c.explain(ctx, err)
	}
	headers := map[string]string{}
	for name, values := range response.Header {
		headers[strings.ToLower(name)] = c.secrets.Redact(strings.Join(values, ", "))
	}
	return abi.HTTPResponse{Status: response.StatusCode, Headers: headers, Body: []byte(c.secrets.Redact(string(body)))}, nil
}

func limitRedirects(_ *http.Request, earlier []*http.Request) error {
	if len(earlier) > maxRedirects {
		return fault.Limit("redirects", "The request was redirected more than %d times.", maxRedirects)
	}
	return nil
}

func (c *Session) explain(ctx context.Context, err error) error {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal
	}
	return cmp.Or(ctx.Err(), error(fault.New(Failed, "The request failed: %.500s.", c.secrets.Redact(err.Error()))))
}
