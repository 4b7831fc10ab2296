package promises_test

import (
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/adapter"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestOnlyTheOperatorGrantsABrowserOrAnAdapter(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	c.Plugins, c.PluginPaths = []string{"none"}, []string{hosttest.TestPlugin(t, "driver")}
	host := hosttest.Open(t, c)
	hosttest.Contains(t, strings.Join(host.Notes, "\n"), "--grant driver:browser\n", "--grant driver:adapter=echo")
	hosttest.Contains(t, hosttest.Call(t, host, "drive", "{}"), "not granted the host function browser_visit",
		"not granted the host function adapter_run")

	for _, written := range []string{"driver:browser", "driver:adapter=echo"} {
		grant, err := config.ParseGrant(written)
		hosttest.Must(t, err)
		c.Grants = append(c.Grants, grant)
	}
	host = hosttest.Open(t, c)
	hosttest.Contains(t, hosttest.Call(t, host, "drive", "{}"), "must start with http",
		`no program for the adapter \"echo\"`, `\"other\" is not granted`)
	hosttest.Contains(t, hosttest.Call(t, host, "look", "{}"), "not granted the host function browser_visit",
		"not granted the host function adapter_run")

	readOnly, hosted := c, c
	readOnly.ReadOnly, hosted.Hosted = true, true
	for _, c := range []config.Config{readOnly, hosted} {
		c.Plugins = []string{"ui"}
		host := hosttest.Open(t, c)
		granted := host.Plugin("ui").Granted
		if len(host.Tools) > 0 || capability.Find[browser.Grant](granted).Browser || capability.Find[adapter.Grant](granted).Programs != nil {
			t.Errorf("it serves %v, and grants %+v", host.Tools, granted)
		}
	}
}

func TestACallThatRanAnAdapterIsNotRunAgain(t *testing.T) {
	t.Parallel()
	w := hosttest.Dial(t, hosttest.StatelessVersion, hosttest.AllCapabilities, "--plugins", "none", "--plugin",
		hosttest.TestPlugin(t, "driver"),
		"--grant", "driver:adapter=echo", "--set", "driver.program="+hosttest.Need(t, "true"))
	hosttest.Contains(t, w.Call("ask", "{}"), "cannot be undone")
}
