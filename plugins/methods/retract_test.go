//go:build !wasm

package main_test

import (
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestARetractionLeavesNoByteAndCannotBeUndone(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	p.RunScript(`call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "typed", "body": "the wait was like the zanzibar ferry"}
call sd_review {"projectId": "${p}", "artifactId": "${a}", "verdict": "pass",
  "rows": [{"rowKind": "proposal", "message": "No more of a marmalade maze of little boxes.", "evidenceId": "${e3}"}]}
call sd_orchestration_plan {"projectId": "${p}", "goal": "Explain why the wait was like the zanzibar ferry, only slower"}
call sd_export {"projectId": "${p}"}
save report files.0.path`)
	words := []string{"marmalad", "zanzibar", "quarn"}
	for _, word := range words {
		if !p.StateContains(word) {
			t.Fatalf("%s is not in the store to begin with", word)
		}
	}
	p.RunScript(`call sd_evidence_retract {"projectId": "${p}", "participant": "ilse quarn", "reason": "Consent withdrawn."}
want retracted 3
want exports ["${report}"]
want sourceFiles ["talks/one.txt"]
want reviewAgain.*.artifactId ["${a}"]
call sd_evidence_retract {"projectId": "${p}", "participant": "Ilse Quarn", "reason": "Again."}
want retracted 0
call sd_artifact_get {"projectId": "${p}", "artifactId": "${a}"}
want status "draft"
want artifact.nodes.*.label ["Finds it [withdrawn]", "Waits", "<b>Gets</b> the card"]
call sd_factcheck {"projectId": "${p}"}
want pass false

write talks/one.txt "Q: How was it?\nI. Q.: The form was a marmalade maze of little boxes!\nQ: And?\nIlse Quarn: Something new."
call sd_evidence_import {"projectId": "${p}", "path": "talks"}
want imported 0
want withheld 2
call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "notes", "body": "And the wait was like the Zanzibar ferry; only slower"}
refused RETRACTED
call sd_evidence_list {"projectId": "${p}"}
want evidence.*.participant ["P2", "P2"]
call sd_export {"projectId": "${p}"}`)
	for _, word := range words {
		if p.StateContains(word) || strings.Contains(strings.ToLower(p.ReadSaved("report")), word) {
			t.Errorf("%s is still in the store or the new report", word)
		}
	}
}

func TestRetractingOneTurnScrubsTheInterviewersEchoAndSparesTheRest(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	p.RunScript(`call sd_evidence_retract {"projectId": "${p}", "evidenceId": "${e1}", "reason": "Asked to."}
call sd_evidence_get {"projectId": "${p}", "evidenceId": "${e2}"}
want before.*.text ["[withdrawn]", "So [withdrawn]?"]
has evidence.body zanzibar
call sd_evidence_retract {"projectId": "${p}", "source": "talks/two.txt", "reason": "Asked to."}
want retracted 2`)
	if p.StateContains("marmalad") || p.StateContains("aside") || p.StateContains("anything else?") {
		t.Error("words are still in the store")
	}
}

func TestPurgeRemovesOneProjectFromEveryPlugin(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	p.RunScript(`call sd_orchestration_plan {"projectId": "${p}", "goal": "Map it"}
call sd_phase_advance {"projectId": "${p}"}
call sd_project_create {"name": "Kept"}`)
	report, err := p.MethodsCommand("purge", "projectId", p.Saved("p"))
	if err != nil || !strings.Contains(report.Text, "talks/one.txt") || p.StateContains(p.Saved("p")) || p.StateContains("marmalad") {
		t.Errorf("%v: %s; records: %s", err, report.Text, hosttest.DumpRecords(t, p.Config.State))
	}
	p.RunScript("call sd_project_list\nwant projects.*.name [\"Kept\"]")
}

func TestAPersonCanListTheRealPathsThatAModelIsNotShown(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	const interview = "Q: Why?\nOtto Brill: Because the harbour office lost my late mother's papers twice.\n"
	hosttest.Write(t, p.Config.Root, "more/Otto Brill.txt", interview)
	hosttest.Write(t, p.Config.Root, "notes/brill.md", "# Notes\n"+interview)
	hosttest.Write(t, p.Config.Root, "names.csv", "Otto Brill,P9\n")
	p.RunScript(`call sd_evidence_import {"projectId": "${p}", "path": "more", "pseudonyms": "names.csv"}
call sd_evidence_retract {"projectId": "${p}", "participant": "Otto Brill", "reason": "Otto Brill asked."}
want copies ["notes/P9.md"]
lacks . rill`)
	report, err := p.MethodsCommand("copies", "projectId", p.Saved("p"))
	hosttest.Must(t, err)
	hosttest.Contains(t, report.Text, "more/Otto Brill.txt", "notes/brill.md", "names.csv", "!talks/one.txt")
}

func TestAnInterviewsSpeechWithoutASpeakerGoesWithIt(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	hosttest.Write(t, p.Config.Root, "more/otter.txt",
		"Interviewer  0:01\nAre you the only vet?\n\nP7  0:05\nI am.\n\n0:09\nOn all of Skerry.\n\nInterviewer  0:12\nAnd?\n\nP7  0:15\nIt is hard.\n")
	hosttest.Write(t, p.Config.Root, "more/rows.csv", "participant,quote\nP8,It was slow.\n,A stranger's row.\n")
	p.RunScript(`call sd_evidence_import {"projectId": "${p}", "path": "more"}
call sd_evidence_retract {"projectId": "${p}", "participant": "P7", "reason": "Asked to."}
want questions 2
call sd_evidence_retract {"projectId": "${p}", "participant": "P8", "reason": "Asked to."}
want retracted 1`)
	if p.StateContains("skerry") || p.StateContains("only vet") || !p.StateContains("stranger's row") {
		t.Error("the wrong words left the store")
	}
}
