package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestOnlyTheOperatorGrantsABrowserOrAnAdapter(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	c.Plugins, c.PluginPaths = []string{"none"}, []string{hosttest.Plugin(t, "testdata/driver")}
	host := hosttest.Open(t, c)
	holds(t, strings.Join(host.Notes, "\n"), "--grant driver:browser\n", "--grant driver:adapter=echo")
	holds(t, try(t, host, "drive", "{}"), "not granted the host function browser_visit", "not granted the host function adapter_run")

	for _, written := range []string{"driver:browser", "driver:adapter=echo"} {
		grant, err := config.ParseGrant(written)
		hosttest.Must(t, err)
		c.Grants = append(c.Grants, grant)
	}
	host = hosttest.Open(t, c)
	holds(t, try(t, host, "drive", "{}"), "must start with http", `no program for the adapter \"echo\"`, `\"other\" is not granted`)
	holds(t, try(t, host, "look", "{}"), "not granted the host function browser_visit", "not granted the host function adapter_run")

	readOnly, hosted := c, c
	readOnly.ReadOnly, hosted.Hosted = true, true
	for _, c := range []config.Config{readOnly, hosted} {
		c.Plugins = []string{"ui"}
		host := hosttest.Open(t, c)
		if granted := host.Plugin("ui").Granted; len(host.Tools) > 0 || granted.Browser || granted.Adapters != nil {
			t.Errorf("it serves %v, and grants %+v", host.Tools, granted.Programs)
		}
	}
}

func TestACallThatRanAnAdapterIsNotRunAgain(t *testing.T) {
	t.Parallel()
	w := dial(t, stateless, ableToAnswer, "--plugins", "none", "--plugin", hosttest.Plugin(t, "testdata/driver"),
		"--grant", "driver:adapter=echo", "--set", "driver.program="+hosttest.Need(t, "true"))
	holds(t, w.call("ask", "{}"), "cannot be undone")
}

func TestATranscriptNamesNoProgramOrOrigin(t *testing.T) {
	t.Parallel()
	p := player(t)
	p.Config.Plugins = []string{"ui"}
	for _, line := range []string{`set ui.swiftuiCommand "/bin/true"`, `set ui.judgeArgs ["-c"]`, `set ui.origins ["http://shop.invalid"]`} {
		_, err := p.Replay(t.Context(), saved(t, line+"\n"))
		holds(t, fmt.Sprint(err), "which a transcript may not")
	}
}
