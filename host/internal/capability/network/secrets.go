package network

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// Secret is a value from the operator, which the host sends in a header to one host.
// With no header, it is only kept out of what comes back.
type Secret struct {
	Name, Value    string
	Host           HostPattern
	Header, Prefix string
}

// Secrets is those of one plugin.
type Secrets []Secret

func (secrets Secrets) addTo(r *http.Request) error {
	for _, s := range secrets {
		if s.Header == "" || !s.Host.Matches(r.URL) {
			continue
		}
		if address, _ := netip.ParseAddr(r.URL.Hostname()); r.URL.Scheme != "https" && r.URL.Hostname() != "localhost" && !address.IsLoopback() {
			return fault.New(fault.Denied, "The secret %s is sent only over https.", s.Name)
		}
		r.Header.Set(s.Header, s.Prefix+s.Value)
	}
	return nil
}

// Redact replaces each secret, as it is and as JSON, a URL or base64 would spell it alone.
func (secrets Secrets) Redact(text string) string {
	for _, s := range secrets {
		quoted, _ := json.Marshal(s.Value)
		escaped := string(quoted[1 : len(quoted)-1])
		for _, spelling := range []string{
			s.Value, escaped, strings.ReplaceAll(escaped, "/", `\/`), url.QueryEscape(s.Value), url.PathEscape(s.Value),
			base64.RawStdEncoding.EncodeToString([]byte(s.Value)), base64.RawStdEncoding.EncodeToString([]byte(s.Prefix + s.Value)),
		} {
			text = strings.ReplaceAll(text, spelling, "[secret "+s.Name+"]")
		}
	}
	return text
}
