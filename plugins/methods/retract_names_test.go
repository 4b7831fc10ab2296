//go:build !wasm

package main_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// The people below are fictional.

func TestAWithdrawnNameLeavesAllButOtherPeoplesWords(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	const retract = `call sd_evidence_retract {"projectId": "${p}", "participant": "Orla Brackwater", "reason": "Asked to."}`
	p.RunScript(`write more/Brackwater.txt "Q: How was it?\nOrla Brackwater: The queue went round the block."
write more/other.txt "Q: Did you meet Brackwater?\nP5: I stood behind Orla for an hour."
call sd_evidence_import {"projectId": "${p}", "path": "more"}
call sd_evidence_list {"projectId": "${p}", "participant": "P5"}
save other evidence.0.id
call sd_artifact_write {"projectId": "${p}", "methodId": "journey-from-transcripts", "title": "Orla Brackwater queues", "nodes": [
  {"id": "a", "label": "Brackwater waits", "detail": "“I stood behind Orla”", "evidence": [{"evidenceId": "${other}"}]}]}
save b artifact.id
call sd_review {"projectId": "${p}", "artifactId": "${a}", "verdict": "pass",
  "rows": [{"rowKind": "proposal", "message": "Ask Orla Brackwater.", "evidenceId": "${e3}"}]}
` + retract + `
want alsoIn ["${other}"]
has note Delete the file
call sd_artifact_get {"projectId": "${p}", "artifactId": "${b}"}
want artifact.title "[withdrawn] queues"
want artifact.nodes.*.detail ["“I stood behind Orla”"]`)
	if err := os.Remove(filepath.Join(p.Config.Root, "more", "Brackwater.txt")); err != nil {
		t.Fatal(err)
	}
	p.RunScript(retract)
	if p.StateContains("brackwater") {
		t.Error("the name is still in the store")
	}
}

func TestAPseudonymisedSourceIsMarkedWhenChangedAndClosedToAProjectWithoutAMap(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	p.RunScript(`write map.csv "name,pseudonym\nIlse Quarn,P1"
call sd_evidence_import {"projectId": "${p}", "path": "talks", "pseudonyms": "map.csv"}
call sd_evidence_list {"projectId": "${p}", "participant": "P1"}
want evidence.*.verified [true, true]
write talks/one.txt "Q: How was it?\nIlse Quarn: It was fine."
call sd_evidence_list {"projectId": "${p}", "participant": "P1"}
want evidence.*.sourceState ["changed", "changed"]
call sd_project_create {"name": "Another"}
save q project.projectId
call sd_evidence_import {"projectId": "${q}", "path": "talks/one.txt"}
refused DENIED
call sd_evidence_import {"projectId": "${q}", "path": "talks/one.txt", "pseudonyms": "map.csv"}
want imported 1`)
}

func TestARetractedAnswerSparesItsRowAndNamesCopies(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	const survey = `"name,What went well?,Extra\nAna,The crew were lovely to us,Prefers the morning boat\nBen,The view was very fine,Wants a rack for bicycles"`
	p.RunScript(`write s.csv ` + survey + `
write copy.csv ` + survey + `
call sd_evidence_import {"projectId": "${p}", "path": "s.csv", "columns": {"text": "What went well?"}}
call sd_evidence_import {"projectId": "${p}", "path": "copy.csv", "columns": {"text": "What went well?"}}
call sd_evidence_list {"projectId": "${p}", "participant": "Ana"}
save answer evidence.0.id
call sd_evidence_retract {"projectId": "${p}", "evidenceId": "${answer}", "reason": "Asked to."}
want copies ["copy.csv"]
call sd_evidence_import {"projectId": "${p}", "path": "s.csv", "columns": {"text": "Extra"}}
call sd_evidence_list {"projectId": "${p}", "participant": "Ana"}
want evidence.*.body ["Prefers the morning boat"]`)
}
