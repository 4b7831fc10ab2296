package e2e

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/authoring/script"
	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func play(t *testing.T, c config.Config, source string) {
	t.Helper()
	runner := script.Runner{Session: hosttest.Connect(t, hosttest.Open(t, c), nil), Root: c.Root, Out: io.Discard}
	hosttest.Must(t, runner.Run(t.Context(), t.Name(), source))
}

func probed(t *testing.T) config.Config {
	t.Helper()
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	c.PluginPaths = []string{hosttest.Plugin(t, "testdata/probe")}
	return c
}

func TestTheCorpusParsesAndRemembers(t *testing.T) {
	play(t, probed(t), `
write a.md "---\nstatus: accepted\ndate: 2026-01-31\ntags: [x, 2]\n---\nTitle\n=====\n\nSee [the *other*](b.md#top).\n\n~~~\n# not a heading\n~~~\n## Next\n- one\n"
write b.md "---\n: [\n---\n"
call outline {"path": "a.md"}
want frontMatter {"status": "accepted", "date": "2026-01-31", "tags": ["x", 2]}
want parts.*.heading ["", "Title", "Next"]
want parts.*.line [1, 6, 14]
want parts.2.lines [{"line": 15, "text": "one"}]
want links ["b.md#top"]
call outline {"path": "b.md"}
has frontMatterError yaml

call derive
want fresh ["a.md", "b.md"]
call derive
want fresh null
want changed ["a.md", "b.md"]
save version version
write b.md "Changed"
call derive {"since": "${version}"}
want changed ["b.md"]
want fresh ["b.md"]`)
}

func TestAContributedCheckRunsReadOnlyAndFailsAlone(t *testing.T) {
	c := probed(t)
	c.PluginPaths = append(c.PluginPaths, hosttest.Plugin(t, "testdata/rogue"))
	play(t, c, `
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

func TestAnExtraRootIsWhatTheOperatorNamed(t *testing.T) {
	c, shelf := probed(t), t.TempDir()
	hosttest.Write(t, shelf, "note.txt", strings.Repeat("é", 1000))
	hosttest.Write(t, shelf, "note.key", secret)
	c.Settings = []config.Setting{{Plugin: "probe", Name: "shelf", Value: jsontree.NewString(shelf), Origin: config.FromRoot}}
	play(t, c, `
call shelf {"path": "note.txt"}
refused NOT_FOUND`)
	c.Settings[0].Origin = config.FromFlag
	play(t, c, `
call shelf {"path": "note.key"}
refused DENIED
call shelf {"path": "note.txt"}
lacks . truncated
call shelf {"path": "note.txt", "budget": 200}
want truncated true
want omitted 883`)
}

func TestResourcesAreListedLiveInPages(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	client := hosttest.Connect(t, hosttest.Open(t, c), nil)
	want := []string{"docs://index", "docs://claims", "docs://jobs"}
	for n := range 230 {
		hosttest.Write(t, c.Root, fmt.Sprintf("docs/%03d.md", n), "# Page")
		want = append(want, fmt.Sprintf("docs://docs/%03d.md", n))
	}
	first, err := client.ListResources(t.Context(), nil)
	hosttest.Must(t, err)
	var got []string
	for resource, err := range client.Resources(t.Context(), nil) {
		hosttest.Must(t, err)
		got = append(got, resource.URI)
	}
	if len(first.Resources) != 100 || first.CacheScope != "private" || !slices.Equal(got, append(want, "ui://methods/report")) {
		t.Errorf("the first page has %d, cached %s; all are %v", len(first.Resources), first.CacheScope, got)
	}
}
