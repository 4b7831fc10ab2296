package network

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

func allowing(t *testing.T, written ...string) *Client {
	t.Helper()
	var hosts []HostPattern
	for _, s := range written {
		host, err := ParseHost(s)
		if err != nil {
			t.Fatal(err)
		}
		hosts = append(hosts, host)
	}
	return New(hosts, nil)
}

func TestAHostMatchesOnlyItself(t *testing.T) {
	for _, c := range []struct {
		host, url string
		matches   bool
	}{
		{"API.example.com", "https://api.example.COM./x", true},
		{"api.example.com", "https://api.example.com:8443/", false},
		{"api.example.com", "https://api.example.com.evil.test/", false},
		{"api.example.com", "https://api.example.com@evil.test/", false},
		{"*.example.com", "http://a.b.example.com/", true},
		{"*.example.com", "http://badexample.com/", false},
		{"localhost:8080", "http://localhost/", false},
		{"localhost:*", "http://localhost:1/", true},
		{"[::1]:80", "http://[::1]/", true},
		{"10.0.0.0/8", "http://10.0.0.1/", false},
		{"10.0.0.0/8", "http:///", false},
	} {
		if u, _ := url.Parse(c.url); allowing(t, c.host).hosts[0].Matches(u) != c.matches {
			t.Errorf("%s and %s: want %v", c.host, c.url, c.matches)
		}
	}
	for _, bad := range []string{"", "*", "https://example.com", "example.com/path", "a*.example.com", "example.com:http"} {
		if _, err := ParseHost(bad); err == nil {
			t.Errorf("%q was taken for a host", bad)
		}
	}
}

// No connection is made here.
func TestOnlyPublicAddressesAreReachableUnnamed(t *testing.T) {
	c := allowing(t, "10.1.0.0/16")
	for _, private := range strings.Fields(`127.0.0.1 ::1 ::ffff:127.0.0.1 0.0.0.0 :: 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1
		100.64.0.1 fd00::1 fe80::1%eth0 64:ff9b::a00:1 2002:a00:1:: 224.0.0.1 255.255.255.255`) {
		if c.reachable("wiki.example", netip.MustParseAddr(private)) {
			t.Errorf("%s is reachable", private)
		}
	}
	for _, allowed := range []string{"203.0.113.7", "10.1.2.3", "::ffff:10.1.2.3"} {
		if !c.reachable("wiki.example", netip.MustParseAddr(allowed)) {
			t.Errorf("%s is not reachable", allowed)
		}
	}
}

func TestANameThatLeadsToAPrivateAddressNeedsItNamed(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	send := func(hosts ...string) (abi.HTTPResponse, error) {
		c := allowing(t, hosts...)
		c.lookup = func(context.Context, string, string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
		}
		return (&Session{Client: c, Acted: new(bool)}).Send(t.Context(), abi.HTTPRequest{URL: strings.Replace(server.URL, "127.0.0.1", "wiki.example", 1)})
	}
	if _, err := send("wiki.example:*"); !fault.Is(err, fault.Denied) {
		t.Errorf("got %v", err)
	}
	if response, err := send("wiki.example:*", "127.0.0.0/8"); response.Status != http.StatusNotFound {
		t.Errorf("got %v, %v", response, err)
	}
}
