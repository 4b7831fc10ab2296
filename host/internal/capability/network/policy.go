package network

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// HostPattern is something that the operator allowed: a name, *.name, an address, or
// a range of addresses such as 10.0.0.0/8. A name or an address holds for the
// ports 80 and 443, unless it ends in :PORT or :*.
type HostPattern struct {
	name, port string
	addresses  netip.Prefix
}

var hostName = regexp.MustCompile(`^(\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)
var portName = regexp.MustCompile(`^(\d{1,5}|\*|)$`)

// ParseHost reads a host as the operator or a manifest writes it.
func ParseHost(s string) (HostPattern, error) {
	if addresses, err := netip.ParsePrefix(s); err == nil {
		return HostPattern{addresses: addresses.Masked()}, nil
	}
	name, port, err := net.SplitHostPort(strings.ToLower(s))
	if err != nil {
		name, port = strings.Trim(strings.ToLower(s), "[]"), ""
	}
	h := HostPattern{name: name, port: port}
	if address, err := netip.ParseAddr(name); err == nil {
		h.addresses = netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen())
	}
	if !h.addresses.IsValid() && !hostName.MatchString(name) || !portName.MatchString(port) {
		return h, fmt.Errorf("%.100q is not a host: write a name such as api.example.com, *.example.com or localhost:8080, or an address or range", s)
	}
	return h, nil
}

// Matches reports whether a URL is at this host. A range matches none: it only lets a name lead there.
func (h HostPattern) Matches(u *url.URL) bool {
	name, port := strings.TrimSuffix(strings.ToLower(u.Hostname()), "."), u.Port()
	if port == "" {
		port = map[string]string{"http": "80", "https": "443"}[u.Scheme]
	}
	suffix, wild := strings.CutPrefix(h.name, "*")
	return (name == h.name || wild && strings.HasSuffix(name, suffix)) && h.name != "" &&
		(h.port == port || h.port == "*" || h.port == "" && (port == "80" || port == "443"))
}

// reserved is what netip has no test for: ranges that are not the public internet, or that carry an IPv4 address.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"), netip.MustParsePrefix("240.0.0.0/4"), netip.MustParsePrefix("::/96"),
	netip.MustParsePrefix("64:ff9b::/32"), netip.MustParsePrefix("2001::/32"), netip.MustParsePrefix("2002::/16"),
	netip.MustParsePrefix("fec0::/10"),
}

func public(address netip.Addr) bool {
	return address.IsGlobalUnicast() && !address.IsPrivate() && !slices.ContainsFunc(reserved, func(r netip.Prefix) bool { return r.Contains(address) })
}

// reachable reports whether a name may lead to an address.
func (c *Client) reachable(name string, address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	return public(address) || strings.EqualFold(name, "localhost") && address.IsLoopback() ||
		slices.ContainsFunc(c.hosts, func(h HostPattern) bool { return h.addresses.Contains(address) })
}

// dial connects to the very address that it checked, so a name cannot be pointed elsewhere in between.
func (c *Client) dial(ctx context.Context, network, target string) (net.Conn, error) {
	name, port, err := net.SplitHostPort(target)
	if err != nil {
		return nil, err
	}
	addresses, err := c.lookup(ctx, "ip", name)
	if err != nil {
		return nil, fault.New(Failed, "The name %s cannot be resolved.", name).Because(err)
	}
	if addresses = slices.DeleteFunc(addresses, func(a netip.Addr) bool { return !c.reachable(name, a) }); len(addresses) == 0 {
		return nil, fault.New(fault.Denied, "The name %s leads to a private address, which the operator has not named.", name)
	}
	var errs []error
	for _, address := range addresses {
		conn, err := (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, network, net.JoinHostPort(address.Unmap().String(), port))
		if err == nil {
			return conn, nil
		}
		errs = append(errs, err)
	}
	return nil, fault.New(Failed, "No connection could be made to %s.", target).Because(errors.Join(errs...))
}
