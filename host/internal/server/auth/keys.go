package auth

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"
	"golang.org/x/time/rate"
)

// keyTTL is how long a key that the issuer has withdrawn may still be accepted.
const keyTTL = 5 * time.Minute

// keySet follows an issuer's signing keys. The library caches them, fetches again when a token fits none, and keeps
// the last ones while the issuer cannot be reached. keySet adds a limit on those fetches, and expiry.
type keySet struct {
	remote  *oidc.RemoteKeySet
	fetches *rate.Limiter // so that made-up tokens cannot flood the issuer
	last    atomic.Pointer[fetched]
}

type fetched struct {
	at   time.Time
	keys int
}

// followKeys returns an error unless the address has a signing key now.
func followKeys(ctx context.Context, address string) (*keySet, error) {
	k := &keySet{fetches: rate.NewLimiter(rate.Every(10*time.Second), 3)}
	k.remote = oidc.NewRemoteKeySet(oidc.ClientContext(ctx, &http.Client{Transport: k}), address)
	switch err := k.refresh(ctx); {
	case k.last.Load() == nil:
		return nil, err
	case k.last.Load().keys == 0:
		return nil, fmt.Errorf("%s has no signing key", address)
	}
	return k, nil
}

// verify returns the payload of a token that one of the keys signed.
func (k *keySet) verify(ctx context.Context, token string) ([]byte, error) {
	if time.Since(k.last.Load().at) >= keyTTL {
		_ = k.refresh(context.WithoutCancel(ctx)) // if the fetch fails, the last keys hold
	}
	return k.remote.VerifySignature(ctx, token)
}

// refresh gives the library a token that fits no key, which is the only way to make it fetch. So it always returns
// an error, and k.last says whether the fetch succeeded.
func (k *keySet) refresh(ctx context.Context) error {
	_, err := k.remote.VerifySignature(ctx, base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"RS256"}`))+".e30.")
	return err
}

// RoundTrip makes the library's fetches, and passes on only the public signing keys.
// The library would refuse a whole set for one key that it cannot read, and so keep those that were withdrawn.
func (k *keySet) RoundTrip(request *http.Request) (*http.Response, error) {
	if !k.fetches.Allow() {
		return nil, errors.New("the keys were fetched a moment ago")
	}
	var published struct{ Keys []json.RawMessage }
	if err := fetchJSON(request.Context(), request.URL.String(), &published); err != nil {
		return nil, err
	}
	var usable jose.JSONWebKeySet
	for _, raw := range published.Keys {
		var key jose.JSONWebKey
		if key.UnmarshalJSON(raw) == nil && key.IsPublic() && key.Use != "enc" {
			usable.Keys = append(usable.Keys, jose.JSONWebKey{Key: key.Key, KeyID: key.KeyID})
		}
	}
	body, err := json.Marshal(usable)
	if err != nil {
		return nil, err
	}
	k.last.Store(&fetched{time.Now(), len(usable.Keys)})
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, nil
}
