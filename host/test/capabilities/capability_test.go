package capabilities_test

import (
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func probeConfig(t *testing.T) config.Config {
	t.Helper()
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	c.PluginPaths = []string{hosttest.TestPlugin(t, "probe")}
	return c
}

func TestAContributedCheckRunsReadOnlyAndFailsAlone(t *testing.T) {
	c := probeConfig(t)
	c.PluginPaths = append(c.PluginPaths, hosttest.TestPlugin(t, "rogue"))
	hosttest.Grant(t, &c, "probe:checks=rogue")
	hosttest.RunScript(t, c, `
call run_check {"id": "rogue.crash"}
refused PLUGIN_CRASHED
call run_check {"id": "rogue.write"}
refused DENIED
call run_check {"id": "critics.factcheck"}
refused DENIED
call run_check {"id": "rogue.unknown"}
refused NOT_FOUND
call run_check {"id": "rogue.object"}
want findings.*.message ["I object to this"]`)
}

func TestACheckOfAPluginWithRecordsOrFilesNeedsThePermission(t *testing.T) {
	c := probeConfig(t)
	c.PluginPaths = append(c.PluginPaths, hosttest.TestPlugin(t, "rogue"))
	hosttest.RunScript(t, c, `
call run_check {"id": "rogue.object"}
refused DENIED
has error.message --grant probe:checks=rogue`)
}

func TestAnExtraRootIsWhatTheOperatorNamed(t *testing.T) {
	c, shelf := probeConfig(t), t.TempDir()
	hosttest.Write(t, shelf, "note.txt", strings.Repeat("é", 1000))
	hosttest.Write(t, shelf, "note.key", hosttest.Secret)
	c.Settings = []config.Setting{{Plugin: "probe", Name: "shelf", Value: jsontree.NewString(shelf), Origin: config.FromRoot}}
	hosttest.RunScript(t, c, `
call shelf {"path": "note.txt"}
refused NOT_FOUND`)
	c.Settings[0].Origin = config.FromFlag
	hosttest.RunScript(t, c, `
call shelf {"path": "note.key"}
refused DENIED
call shelf {"path": "note.txt"}
lacks . truncated
call shelf {"path": "note.txt", "budget": 200}
want truncated true
want omitted 883`)
}
