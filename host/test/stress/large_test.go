package stress_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// In its long form the table is as large as one import may be. The short one still takes several pages of everything.
func TestStressWhatWasImportedCanBeExportedRestoredAndRetracted(t *testing.T) {
	hosttest.SkipIfShort(t, "it imports a large table")
	t.Run("SQLite", func(t *testing.T) { largeProject(t, func() string { return "" }) })
	t.Run("PostgreSQL", func(t *testing.T) { largeProject(t, hosttest.StartPostgres(t).Database) })
}

// largeProject takes the URL of an empty store from newStore.
func largeProject(t *testing.T, newStore func() string) {
	s, last := newStress(t), time.Now()
	took := func(step string) {
		t.Logf("%s: %.1f s", step, time.Since(last).Seconds())
		last = time.Now()
	}
	newRoot := func(c *hosttest.Options) {
		*c = hosttest.Config(t.TempDir())
		c.Store = newStore()
	}
	rows, random := s.size(1_100, 39_900), s.random(0)
	var table strings.Builder
	table.WriteString("participant,text\n")
	for i := range rows {
		fmt.Fprintf(&table, "R%d,Answer %d", i%500, i)
		for range 150 {
			table.WriteString(" " + string([]byte{"bdfklmnprst"[random.IntN(11)], "aeiou"[random.IntN(5)], "lmnrst"[random.IntN(6)], 'a'}))
		}
		table.WriteString(".\n")
	}
	var c hosttest.Options
	newRoot(&c)
	p := hosttest.OpenProject(t, c, nil)
	hosttest.Write(t, p.Root, "survey.csv", table.String())
	p.RunScript(fmt.Sprintf(`call sd_project_create {"name": "A fictional survey"}
save p project.projectId
call sd_evidence_import {"projectId": "${p}", "path": "survey.csv"}
want imported %d`, rows))
	took("starting and importing")
	withProgress := func(tool, arguments string) string {
		var last float64
		caller := client.Caller{Progress: func(done, _ float64, _ string) { last = done }}
		reply, err := p.CallToolFor(t.Context(), caller, tool, fmt.Appendf(nil, `{"projectId": %q, %s}`, p.Saved("p"), arguments))
		if hosttest.Must(t, err); int(last) != rows {
			t.Errorf("the progress of %s ended at %v", tool, last)
		}
		took(tool)
		return reply.Structured.String()
	}
	withProgress("sd_export", `"format": "json"`)

	export := filepath.Join(p.Root, "proviso-exports", p.Saved("p"), "project.json")
	restored := p.Reopen(newRoot)
	_, err := restored.MethodsCommand("restore", "file", export)
	hosttest.Must(t, err)
	took("restoring")
	restored.RunScript(fmt.Sprintf("call sd_evidence_list {\"projectId\": \"${p}\"}\nwant total %d", rows))

	restored.RunScript(fmt.Sprintf(`call sd_evidence_retract {"projectId": "${p}", "participant": "R0", "reason": "Asked to."}
want retracted %d`, (rows+499)/500))
	took("retracting one participant")

	hosttest.Contains(t, withProgress("sd_evidence_retract", `"source": "survey.csv", "reason": "Asked to."`), fmt.Sprintf(`"retracted":%d`, rows))
	if words := fmt.Sprintf("answer %d ", rows-1); c.Store == "" && (p.StateContains(words) || !restored.StateContains(words)) {
		t.Error("the last answer must leave the first store, and be in the restored one")
	}
}
