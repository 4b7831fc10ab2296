//go:build !wasm

package main_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// Everyone here is fictional.

const importTalks = `call sd_evidence_import {"projectId": "${p}", "path": "talks"}` + "\n"

func move(t *testing.T, root, from, to string) {
	t.Helper()
	hosttest.Must(t, os.Rename(filepath.Join(root, "talks", from), filepath.Join(root, "talks", to)))
}

func TestARenamedFileIsTheSameSource(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	root := p.Config.Root
	const stillFinal = `want imported 0
want superseded 0
call sd_factcheck {"projectId": "${p}"}
want pass true
lacks findings source-
call sd_evidence_get {"projectId": "${p}", "evidenceId": "${e1}"}
`
	move(t, root, "one.txt", "first.txt")
	p.RunScript(importTalks + "has files.0.notes was talks/one.txt\n" + stillFinal + `want evidence.source "talks/first.txt"`)

	move(t, root, "first.txt", "spare.txt")
	move(t, root, "two.txt", "first.txt")
	move(t, root, "spare.txt", "two.txt")
	p.RunScript(importTalks + stillFinal + `want evidence.sourcePath "talks/two.txt"`)

	// It is renamed and corrected at once, and another interview takes its first name.
	hosttest.Replace(t, root, "talks/two.txt", "How was it?", "How was that?")
	move(t, root, "two.txt", "ilse.txt")
	p.RunScript(importTalks + stillFinal + `want evidence.sourcePath "talks/ilse.txt"
write talks/one.txt "Q: And you?\nP3: Mine went to the wrong house."
` + importTalks + "want imported 1\nwant superseded 0\nwant unchanged 4")
}

func TestACopyAddsNoEvidenceAndUndoesNoRetraction(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	const talk = "Q: Why?\nB: The counter was shut at noon.\nB: The letter had the wrong name.\nB: Nobody picked up the phone.\nB: Never again.\n"
	root := p.Config.Root
	hosttest.Write(t, root, "talks/b.txt", talk)
	hosttest.Write(t, root, "talks/c.txt", strings.ReplaceAll(talk, "\n", "\r\n"))
	hosttest.Write(t, root, "talks/d.txt", talk+"B: And it rained.\n")
	hosttest.Write(t, root, "talks/w.tsv", "start\tend\ttext\n0\t900\tIt was\n900\t2000\tslow.\n")
	hosttest.Write(t, root, "talks/w.json", `{"segments": [{"start": 0, "end": 2, "text": " It was slow.", "speaker": "SPEAKER_00"}]}`)
	p.RunScript(importTalks + `want imported 6
has files.1.notes same words as talks/b.txt
call sd_evidence_list {"projectId": "${p}", "participant": "b (talks/b.txt)"}
want total 5
call sd_evidence_retract {"projectId": "${p}", "source": "talks/b.txt", "reason": "Consent withdrawn."}`)
	move(t, root, "b.txt", "e.txt")
	hosttest.Replace(t, root, "talks/e.txt", "Never again.", "Not ever again.")
	p.RunScript(importTalks + `want imported 0
call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "talk", "sourcePath": "talks/c.txt", "body": "The counter was shut at noon."}
refused RETRACTED`)
}

func TestACorrectedTurnKeepsItsTags(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	p.RunScript(`write rows.csv "speaker,text,tags\nAna,I rang twise.,phone\nBo,It was [inaudible],noise\nCy,The fee was fine. The queue was not fine.,money\nDi,Too far to walk.,way\n"
call sd_evidence_import {"projectId": "${p}", "path": "rows.csv"}
write rows.csv "speaker,text\nEd,A new remark.\nAna,I rang twice.\nBo,It was inaudible to me\nCy,The fee was fine.\nCy,The queue was not fine.\nFay,Something else entirely.\n"
call sd_evidence_import {"projectId": "${p}", "path": "rows.csv"}
call sd_evidence_list {"projectId": "${p}", "source": "rows.csv"}
want counts.tags [{"value": "money", "count": 2}, {"value": "noise", "count": 1}, {"value": "phone", "count": 1}]
call sd_evidence_list {"projectId": "${p}", "tag": "phone"}
want evidence.*.body ["I rang twice."]`)
}

func TestAnotherReadingKeepsCitedIDsAndRetractions(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	p.RunScript(`write rows.csv "Wer,text\nAna,It came late.\nBo,It never came.\nCy,It came twice.\n"
call sd_evidence_import {"projectId": "${p}", "path": "rows.csv"}
call sd_evidence_list {"projectId": "${p}", "source": "rows.csv"}
save e3 evidence.0.id
save never evidence.1.id` + hosttest.RewriteJourney(1) + hosttest.PassRevision(2) + `
call sd_evidence_retract {"projectId": "${p}", "evidenceId": "${never}", "reason": "Consent withdrawn."}
call sd_evidence_import {"projectId": "${p}", "path": "rows.csv", "columns": {"speaker": "Wer"}}
want withheld 1
want reviewAgain []
write rows.csv "Wer,text\nDi,So what.\nAna,It came late.\nBo,It never came.\nCy,It came twice.\n"
call sd_evidence_import {"projectId": "${p}", "path": "rows.csv"}
want imported 1
want withheld 1
call sd_evidence_get {"projectId": "${p}", "evidenceId": "${e3}"}
want evidence.participant "Ana"
call sd_factcheck {"projectId": "${p}"}
want pass true`)
}
