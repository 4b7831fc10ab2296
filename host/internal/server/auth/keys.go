package auth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-jose/go-jose/v4"
	"golang.org/x/time/rate"
)

const (
	// keysLast is how long a key that the issuer has withdrawn may still be accepted.
	keysLast        = 5 * time.Minute
	largestDocument = 1 << 20
)

// keys follows an issuer's signing keys. While the issuer cannot be reached, the last ones hold.
type keys struct {
	url      string
	known    atomic.Pointer[keySet]
	fetching sync.Mutex
	fetches  *rate.Limiter // so that made-up tokens cannot flood the issuer
}

type keySet struct {
	keys    []jose.JSONWebKey
	fetched time.Time
}

func discoverKeys(ctx context.Context, issuer string) (*keys, error) {
	base, err := url.Parse(strings.TrimSuffix(issuer, "/"))
	if err != nil {
		return nil, err
	}
	var metadata struct {
		Issuer string `json:"issuer"`
		Keys   string `json:"jwks_uri"`
	}
	if err := fetchJSON(ctx, base.String()+"/.well-known/openid-configuration", &metadata); err != nil {
		base.Path = "/.well-known/oauth-authorization-server" + base.Path
		if fetchJSON(ctx, base.String(), &metadata) != nil {
			return nil, err
		}
	}
	if metadata.Issuer != issuer {
		return nil, fmt.Errorf("it calls itself %.200q, and the two must be the same", metadata.Issuer)
	}
	k := &keys{url: metadata.Keys, fetches: rate.NewLimiter(rate.Every(10*time.Second), 3)}
	return k, k.fetch(ctx)
}

// fit reports whether a key with that id fits, asking the issuer for new keys if none does.
func (k *keys) fit(ctx context.Context, id string, fits func(jose.JSONWebKey) bool) bool {
	among := func(set *keySet) bool {
		return slices.ContainsFunc(set.keys, func(key jose.JSONWebKey) bool { return (id == "" || key.KeyID == id) && fits(key) })
	}
	seen := k.known.Load()
	if time.Since(seen.fetched) < keysLast && among(seen) {
		return true
	}
	k.fetching.Lock()
	if k.known.Load() == seen && k.fetches.Allow() {
		_ = k.fetch(context.WithoutCancel(ctx)) // others wait for it too
	}
	k.fetching.Unlock()
	return among(k.known.Load())
}

func (k *keys) fetch(ctx context.Context) error {
	var document struct{ Keys []json.RawMessage }
	if err := fetchJSON(ctx, k.url, &document); err != nil {
		return err
	}
	set := &keySet{fetched: time.Now()}
	for _, raw := range document.Keys {
		var key jose.JSONWebKey
		if key.UnmarshalJSON(raw) == nil && key.IsPublic() && key.Use != "enc" { // one of an unknown kind must not spoil the rest
			set.keys = append(set.keys, key)
		}
	}
	k.known.Store(set)
	if len(set.keys) == 0 {
		return fmt.Errorf("%s has no signing key", k.url)
	}
	return nil
}

var fetcher = &http.Client{Timeout: 3 * time.Second, CheckRedirect: func(next *http.Request, _ []*http.Request) error { return secure(next.URL) }}

func secure(u *url.URL) error {
	if u.Scheme != "https" && (u.Scheme != "http" || !Loopback(u.Hostname())) {
		return fmt.Errorf("%q is not an https URL", u.Redacted())
	}
	return nil
}

func fetchJSON[T any](ctx context.Context, address string, into *T) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	if err := secure(request.URL); err != nil {
		return err
	}
	response, err := fetcher.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", address, response.Status)
	}
	if json.NewDecoder(io.LimitReader(response.Body, largestDocument)).Decode(into) != nil {
		return errors.New(address + " is not the JSON that was expected")
	}
	return nil
}
