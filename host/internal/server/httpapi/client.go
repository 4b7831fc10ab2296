package httpapi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/approval"
)

const maxReplyBytes = 16 << 20

// Client reaches another server's approvals.
type Client struct {
	endpoint *url.URL
	token    string
}

// NewClient returns a client for an MCP endpoint, unless the token would cross a network in the clear.
func NewClient(endpoint, token string) (*Client, error) {
	u, err := url.Parse(endpoint)
	if err != nil || u.Host == "" || u.User != nil || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("write the URL that your MCP client uses, such as https://proviso.example/mcp")
	}
	address, _ := netip.ParseAddr(u.Hostname())
	if u.Scheme == "http" && !address.IsLoopback() && u.Hostname() != "localhost" {
		return nil, fmt.Errorf("a token is sent to %s only over https", u.Hostname())
	}
	return &Client{u, token}, nil
}

// Waiting returns the requests of the token's tenant.
func (c *Client) Waiting(ctx context.Context) ([]approval.Request, error) {
	body, err := c.send(ctx, http.MethodGet, http.StatusOK, "approvals")
	if err != nil {
		return nil, err
	}
	var list struct{ Waiting []approval.Request }
	if json.Unmarshal(body, &list) != nil || list.Waiting == nil {
		return nil, c.notProviso()
	}
	return list.Waiting, nil
}

// Approval returns one of them.
func (c *Client) Approval(ctx context.Context, id string) (r approval.Request, err error) {
	body, err := c.send(ctx, http.MethodGet, http.StatusOK, "approvals", url.PathEscape(id))
	if err == nil && (json.Unmarshal(body, &r) != nil || r.ID != id) {
		err = c.notProviso()
	}
	return r, err
}

func (c *Client) notProviso() error {
	return fmt.Errorf("%s is not a Proviso server's MCP endpoint", c.endpoint)
}

// Approve says yes to a request, in the name of the token's principal.
func (c *Client) Approve(ctx context.Context, r approval.Request) error {
	_, err := c.send(ctx, http.MethodPost, http.StatusNoContent, "approvals", url.PathEscape(r.ID))
	return err
}

func (c *Client) send(ctx context.Context, method string, want int, path ...string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.endpoint.JoinPath(path...).String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	client := http.Client{Timeout: time.Minute, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil || response.StatusCode == want {
		return body, err
	}
	var refused struct{ Error fault.Error }
	_ = json.Unmarshal(body, &refused) // a proxy's answer has only its status
	advice := map[int]string{http.StatusUnauthorized: "Check the token.", http.StatusNotFound: "Check that the URL is the MCP endpoint's."}
	return nil, errors.New(text.Printable(text.Clip(
		fmt.Sprintf("%s answered %s. %s", c.endpoint, response.Status, cmp.Or(refused.Error.Message, advice[response.StatusCode])), 1000)))
}
