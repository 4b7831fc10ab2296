//go:build !wasm

package main_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// newReview is the fictional incident review of the example, with its three artifacts final.
func newReview(t *testing.T) hosttest.Project {
	t.Helper()
	t.Parallel()
	archive, err := txtar.ParseFile(hosttest.Repo("examples", "incident", "testdata", "review.txtar"))
	hosttest.Must(t, err)
	c := hosttest.Config(t.TempDir())
	c.PluginPaths = []string{hosttest.Repo("examples", "incident")}
	hosttest.Write(t, c.Root, archive.Files[0].Name, string(archive.Files[0].Data))
	p := hosttest.OpenProject(t, c, nil)
	p.RunScript(string(archive.Comment))
	return p
}

// editedPack mounts the example with a text replaced in one of its files.
func editedPack(t *testing.T, file, old, replacement string) func(*hosttest.Options) {
	dir := t.TempDir()
	hosttest.Must(t, os.CopyFS(dir, os.DirFS(hosttest.Repo("examples", "incident"))))
	source, err := os.ReadFile(filepath.Join(dir, file))
	hosttest.Must(t, err)
	hosttest.Write(t, dir, file, strings.ReplaceAll(string(source), old, replacement))
	return func(c *hosttest.Options) { c.PluginPaths = []string{dir} }
}

func pass(artifact string) string {
	return strings.ReplaceAll(hosttest.PassJourney, "${a}", "${"+artifact+"}")
}

const (
	statuses   = "\ncall sd_artifact_list {\"projectId\": \"${p}\"}\nwant artifacts.*.status "
	rewriteMap = `
call sd_artifact_write {"projectId": "${p}", "methodId": "cause-map", "artifactId": "${map}", "title": "Why orders failed",
  "nodes": [{"id": "full", "label": "The pool fills"}, {"id": "retries", "label": "The app retries at once"}], `
)

func TestAProjectKeepsItsPhasesWhateverBecomesOfItsPack(t *testing.T) {
	p := newReview(t)
	p.RunScript(`call sd_project_create {"name": "Other", "phase": "analyse"}
refused VALIDATION_ERROR
has error.message With pack "incident"
call sd_project_create {"name": "Other", "pack": "servicedesign"}
refused VALIDATION_ERROR` + hosttest.AdvancePhase + "save approval approvalId")
	p.ApprovePending()
	p.RunScript(hosttest.AdvancePhase + `want phase "analyse"`)
	const status = `call sd_phase_status {"projectId": "${p}"}
want phases ["reconstruct", "analyse", "follow-up"]
want nextPhase "follow-up"
`
	p.Reopen(editedPack(t, "plugin.cue", `"analyse", `,
		"")).RunScript(status + "has advice.0 now has the phases reconstruct, follow-up")
	p.Reopen(hosttest.Unmount).RunScript(status + `has advice.0 The pack incident is not mounted
has blockers The method cause-map is not mounted
call sd_method_recommend {"projectId": "${p}"}
has advice.0 is not mounted
call sd_export {"projectId": "${p}"}
save report files.0.path` + statuses + `["final", "final", "final"]`)
	if !strings.Contains(p.ReadSaved("report"), "→ worsens →") {
		t.Error("the report has lost the edges")
	}
}

func TestWorkDownstreamFollowsItsInputs(t *testing.T) {
	newReview(t).RunScript(`call sd_review {"projectId": "${p}", "artifactId": "${timeline}", "verdict": "veto", "rows": [{"rowKind": "defect", "message": "No.", "fix": "Look again."}]}` +
		statuses + `["vetoed", "draft", "draft"]` + pass("plan") + "refused CHECK_FAILED\nhas error.message which is not final" +
		pass("timeline") + statuses + `["final", "final", "final"]` +
		rewriteMap + `"inputs": ["${timeline}@2"]}
refused CONFLICT` + rewriteMap + `"inputs": ["${timeline}", "${plan}"]}
refused VALIDATION_ERROR
has error.message not among the inputs
call sd_artifact_write {"projectId": "${p}", "methodId": "incident-timeline", "artifactId": "${timeline}", "title": "Again", "nodes": [
  {"id": "a", "label": "Seen", "fields": {"time": "14:02", "stage": "detection"}, "evidence": [{"evidenceId": "${e2}"}]},
  {"id": "b", "label": "Over", "fields": {"time": "14:34", "stage": "recovery"}, "evidence": [{"evidenceId": "${e8}"}]}]}
want downstream ["${map}", "${plan}"]` + pass("timeline") + statuses + `["final", "draft", "draft"]
has artifacts.1.outdated.0 which is now at revision 2
call sd_factcheck {"projectId": "${p}"}
want pass false` + pass("map") + "refused CHECK_FAILED" + rewriteMap + `"inputs": ["${timeline}@2"]}
call sd_artifact_diff {"projectId": "${p}", "artifactId": "${map}"}
want changes.0 {"change": "changed", "field": "inputs", "before": "${timeline}@1", "after": "${timeline}@2"}`)
}

func TestAnArtifactCannotBeBuiltOnWhatIsBuiltOnIt(t *testing.T) {
	newReview(t).Reopen(editedPack(t, "methods/cause-map.cue", `inputs: "incident-timeline"`, `inputs: "action-plan"`)).
		RunScript(rewriteMap + `"inputs": ["${plan}"]}` + "\nrefused VALIDATION_ERROR\nhas error.message is built on it")
}

func TestEdgesAreCheckedCritiquedAndCompared(t *testing.T) {
	p := newReview(t)
	const write, edge = rewriteMap + `"inputs": ["${timeline}"], "edges": `,
		`{"from": "retries", "type": "worsens", "to": "full"`
	for edges, refusal := range map[string]string{
		`[{"from": "full", "type": "causes", "to": "ful"}]`:     "VALIDATION_ERROR\nhas error.message edges[0].to is \"ful\", which is the id of no node",
		`[{"from": "full", "type": "cuases", "to": "full"}]`:    "VALIDATION_ERROR\nhas error.message edges are causes, worsens",
		"[" + edge + "}, " + edge + "}]":                        "VALIDATION_ERROR\nhas error.message as an earlier edge is",
		"[" + edge + `, "evidence": [{"evidenceId": "ev-x"}]}]`: "DANGLING_REFERENCE",
	} {
		p.RunScript(write + edges + "}\nrefused " + refusal)
	}
	p.RunScript(write + "[" + edge + `, "label": "\"we all knew it would melt\"", "evidence": [{"evidenceId": "${e6}"}]}, {"from": "full", "type": "worsens", "to": "full"}]}
call sd_critique {"projectId": "${p}", "artifactId": "${map}"}
has rows.*.message The edge (retries worsens full) quotes “we all knew it would melt”
call sd_artifact_get {"projectId": "${p}", "artifactId": "${map}", "offset": 3}
want artifact.edges.*.from ["full"]
call sd_artifact_diff {"projectId": "${p}", "artifactId": "${map}"}
has changes {"change":"changed","edge":"retries worsens full","field":"label"
has changes {"change":"added","edge":"full worsens full"}
has changes {"change":"removed","edge":"cap causes full"}`)
}

func TestARetractionReachesEdgesAndWhatIsDownstream(t *testing.T) {
	p := newReview(t)
	p.RunScript(`call sd_evidence_retract {"projectId": "${p}", "evidenceId": "${e6}", "reason": "Asked to."}
want reviewAgain.*.artifactId ["${map}", "${plan}"]` + statuses + `["final", "draft", "draft"]`)
	if p.StateContains("brings more load") {
		t.Error("the words are still in an edge's label")
	}
}

func TestARestoreKeepsPhasesEdgesAndInputs(t *testing.T) {
	p := newReview(t)
	p.RunScript(`call sd_export {"projectId": "${p}", "format": "json"}` + "\nsave export files.0.path")
	export := p.ReadSaved("export")
	p = p.Reopen(func(c *hosttest.Options) {
		*c = hosttest.Config(t.TempDir())
		editedPack(t, "methods/action-plan.cue", `inputs: "cause-map"`, `inputs: "incident-timeline"`)(c)
	})
	restore := func(content string) error {
		hosttest.Write(t, p.Root, "export.json", content)
		_, err := p.MethodsCommand("restore", "file", filepath.Join(p.Root, "export.json"))
		return err
	}
	for want, edited := range map[string]string{
		"does not come before it": strings.Replace(export, `"inputs":["`+p.Saved("timeline"), `"inputs":["`+p.Saved("plan"), 1),
		"the id of no node":       strings.Replace(export, `"to":"full"`, `"to":"nowhere"`, 1),
		"phases must differ":      strings.Replace(export, `"startPhase":"reconstruct"`, `"startPhase":"discover"`, 1),
	} {
		if err := restore(edited); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	hosttest.Must(t, restore(export))
	p.RunScript(`call sd_phase_status {"projectId": "${p}"}
want nextPhase "analyse"` + pass("map") + "refused CHECK_FAILED" + pass("timeline") + pass("map") + statuses + `["final", "final", "draft"]
want artifacts.1.edgeCount 7
call sd_artifact_get {"projectId": "${p}", "artifactId": "${plan}"}
want failures.*.rule ["inputs"]`)
}

func TestThePackInTheDocsIsEnforced(t *testing.T) {
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	c.PluginPaths = []string{t.TempDir()}
	hosttest.Write(t, c.PluginPaths[0], "plugin.cue", strings.Join(hosttest.CodeBlocks(t, "methods.md", "cue"), "\n"))
	hosttest.Write(t, c.PluginPaths[0], "plugin.wasm", "") // for its check, which nothing here runs
	p := hosttest.OpenProject(t, c, nil)
	if len(p.Notes) > 0 {
		t.Error(p.Notes)
	}
	p.RunScript(`call sd_project_create {"name": "Fictional", "pack": "safety"}
save p project.projectId
call sd_artifact_write {"projectId": "${p}", "methodId": "walk-round", "title": "Monday", "nodes": [{"id": "a", "label": "Wet floor", "fields": {"risk": "high"}}]}
want failures.*.rule ["enough", "cited", "placed"]
call sd_method_run {"projectId": "${p}", "methodId": "controls"}
want inputs.*.kind ["hazard-list"]`)
}
