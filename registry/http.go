package registry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/opencontainers/go-digest"
)

const (
	readTimeout     = 30 * time.Second
	transferTimeout = 10 * time.Minute
)

// encrypted refuses plain HTTP on every request, so also for a redirect and for a token service.
type encrypted struct {
	http.RoundTripper
	exceptLoopback bool
}

func (e encrypted) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Scheme != "https" && (!e.exceptLoopback || !isLoopback(r.URL)) {
		return nil, fmt.Errorf("it leads to %s over plain HTTP, which is only for a registry on this machine", r.URL.Host)
	}
	return e.RoundTripper.RoundTrip(r)
}

func newClient(plainLoopback bool) *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = readTimeout
	return &http.Client{Transport: encrypted{transport, plainLoopback}, Timeout: transferTimeout}
}

func isLoopback(u *url.URL) bool {
	address, err := netip.ParseAddr(u.Hostname())
	return u.Hostname() == "localhost" || err == nil && address.IsLoopback()
}

// speaksPlainHTTP reports whether a registry is on this machine and has no TLS.
func speaksPlainHTTP(ctx context.Context, host string) bool {
	if !isLoopback(&url.URL{Host: host}) {
		return false
	}
	response, err := get(ctx, httpsScheme+host+"/v2/")
	if err == nil {
		response.Body.Close()
	}
	return errors.Is(err, http.ErrSchemeMismatch)
}

func get(ctx context.Context, address string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", "identity") // the digest is of the file as it is stored
	response, err := newClient(false).Do(request)
	return response, withoutURL(err)
}

// withoutURL drops the address from an error, since a redirect's can hold a token.
func withoutURL(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return withoutURL(failed.Err)
	}
	return err
}

// fromURL accepts the digest of the file, or of the artifact in it.
func (s Source) fromURL(ctx context.Context) (*Artifact, error) {
	response, err := get(ctx, s.Origin)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	if response.ContentLength > maxPackageBytes {
		return nil, tooLarge("the file")
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, maxPackageBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxPackageBytes {
		return nil, tooLarge("the file")
	}
	a, err := s.fromFile(ctx, data)
	if err != nil || digest.FromBytes(data).String() == s.Digest {
		return a, err
	}
	return a, s.expect(a)
}
