package auth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const maxDocumentBytes = 1 << 20

// discoverKeys reads the metadata of OpenID Connect or else that of RFC 8414, which go-oidc does not look for.
func discoverKeys(ctx context.Context, issuer string) (*keySet, error) {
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
	return followKeys(ctx, metadata.Keys)
}

var fetcher = &http.Client{
	Timeout:       3 * time.Second,
	CheckRedirect: func(next *http.Request, _ []*http.Request) error { return requireHTTPS(next.URL) },
}

func requireHTTPS(u *url.URL) error {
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
	if err := requireHTTPS(request.URL); err != nil {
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
	if json.NewDecoder(io.LimitReader(response.Body, maxDocumentBytes)).Decode(into) != nil {
		return errors.New(address + " is not the JSON that was expected")
	}
	return nil
}
