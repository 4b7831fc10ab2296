package protocol_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestEveryRequiredConformanceScenarioPasses(t *testing.T) {
	t.Parallel()
	hosttest.NeedNodeModules(t, "testdata/conformance")
	node := hosttest.Need(t, "node")
	suite, err := filepath.Abs("testdata/conformance/node_modules/@modelcontextprotocol/conformance")
	hosttest.Must(t, err)
	if exec.CommandContext(t.Context(), node, "-e", `process.exit(+(parseInt(process.versions.node) < 22))`).Run() != nil {
		hosttest.Lack(t, "the suite needs Node 22 or later")
	}
	e := hosttest.ServeHTTP(t, t.TempDir(), "--sessions", "--plugins", "none", "--plugin",
		hosttest.Plugin(t, hosttest.Repo("examples", "conformance")))
	hosttest.Contains(t, e.Call("test_simple_text", "{}"), "Here it is") // compiled before the suite's clocks run
	for version, count := range map[string]int{"2025-11-25": 30, hosttest.StatelessVersion: 37} {
		var required struct{ Server []string }
		listed, err := os.ReadFile(filepath.Join(suite, "requirements", version+".yaml"))
		hosttest.Must(t, err)
		if hosttest.Must(t, yaml.Unmarshal(listed, &required)); len(required.Server) != count {
			t.Errorf("%s requires %d scenarios", version, len(required.Server))
		}
		run := exec.CommandContext(t.Context(), node, filepath.Join(suite, "dist", "index.js"), "server", "--url",
			e.URL, "--requirements", version)
		run.Dir = t.TempDir()
		output, err := run.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", version, err, output)
		}
		for _, scenario := range required.Server {
			if !strings.Contains(string(output), "✓ "+scenario+": ") || strings.Contains(string(output), " "+scenario+": 0 passed") {
				t.Errorf("%s: %s did not pass", version, scenario)
			}
		}
	}
}
