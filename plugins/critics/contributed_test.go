package e2e

import (
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const critique = "\ncall sd_critique {\"projectId\": \"${p}\", \"artifactId\": \"${a}\"}\n"

func unmounted(c *config.Config) { c.PluginPaths = nil }

func TestUnmountingABlockingCheckIsNoWayAroundIt(t *testing.T) {
	p := newPractice(t, nil)
	refused := passRevision(2) + "refused CHECK_FAILED\nhas error.message Version 2 of the blocking check rogue.object" + critique + `want rows.0.check "check-missing"`
	p.withNotes(`contributes: checks: object: {blocking: true, version: 2}`, "1").run(rewriteJourney(1))
	p.withNotes(`contributes: checks: object: {blocking: false, version: 2}`, "1").run(refused)
	p.withNotes(`contributes: checks: object: {blocking: true, version: 1}`, "1").run(refused)
	p.withNotes(`contributes: checks: object: {blocking: true, version: 2, kinds: ["note"]}`, "1").run(refused)
	p = p.reopen(unmounted)
	p.run(refused)
	p.run(rewriteJourney(2) + passJourney + `want status "final"`)
}

func TestNothingPassesWhileItsMethodIsUnmounted(t *testing.T) {
	p := newPractice(t, nil).withNotes("", "1")
	p.run(`call sd_artifact_write {"projectId": "${p}", "methodId": "note", "title": "Desk", "nodes": [{"id": "n", "label": "Slow"}]}
save a artifact.id`)
	p.reopen(unmounted).run(passJourney + "refused CHECK_FAILED" + critique + `want blocking true
has rows.0.message The method note is not mounted`)
}

func TestThePersonAtTheGateSeesTheFactchecksAdvice(t *testing.T) {
	p := newPractice(t, nil).withNotes(`contributes: checks: object: blocking: true`, "1")
	p.run(advance + `want status "pending"`)
	waiting, err := p.Waiting(t.Context())
	hosttest.Must(t, err)
	if want := `"Joining" fails a check that is newer than its pass. The check rogue.object objects`; !strings.Contains(waiting[0].Summary, want) {
		t.Errorf("the person is not shown %s: %s", want, waiting[0].Summary)
	}
}
