//go:build !wasm

package main_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestNobodyOverwritesOrPassesWhatTheyHaveNotSeen(t *testing.T) {
	const rewrite = "\n" + hosttest.WriteJourney + `, "artifactId": "${a}"}`
	p := hosttest.NewProject(t, nil)
	first, second := p.Session, hosttest.Connect(t, p.Host, nil)
	as := func(session *mcp.ClientSession, script string) {
		t.Helper()
		p.Session = session
		p.RunScript(script)
	}
	as(second, rewrite+rewrite+"\nwant artifact.revision 3")
	as(first, rewrite+"\nrefused CONFLICT\nhas error.message baseRevision: 3")
	as(first, hosttest.PassJourney+"refused CONFLICT\nhas error.message revision: 3")
	as(first, hosttest.RewriteJourney(3)+hosttest.PassJourney+`want reviewedBy "its own writer"`)
	as(second, hosttest.RewriteJourney(3)+"\nrefused CONFLICT")
	as(hosttest.Connect(t, p.Host, nil), hosttest.PassRevision(4)+`want reviewedBy "an unnamed reviewer"
call sd_factcheck {"projectId": "${p}"}
lacks . selfReviewed`)
}

func TestThePersonAtTheGateIsToldOfAnInventedStudy(t *testing.T) {
	t.Parallel()
	var shown string
	p := hosttest.OpenProject(t, hosttest.Config(t.TempDir()), &mcp.ClientOptions{
		ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			shown = r.Params.Message
			return &mcp.ElicitResult{Action: "decline"}, nil
		},
	})
	p.RunScript("call sd_project_create {\"name\": \"Library cards\"}\nsave p project.projectId")
	for i, kind := range []string{"quote", "observation", "metric"} {
		p.RunScript(fmt.Sprintf(`call sd_evidence_add {"projectId": "${p}", "kind": %q, "source": "Audit", "participant": "P%d", "body": "It is a marmalade maze."}
save e%[2]d evidence.id`, kind, i+1))
	}
	p.RunScript(hosttest.WriteJourney + "}\nsave a artifact.id" + hosttest.PassJourney + hosttest.AdvancePhase)
	hosttest.Contains(t, shown, "NO FINDING RESTS ON VERIFIED EVIDENCE", "3 of 3 findings rest only on unverified evidence",
		"Participants: 0 named in source files, 3 unverified", "Passed by its own writer.")
}

func TestEveryExportMarksAFileThatChangedOrIsGone(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	hosttest.Write(t, p.Root, "talks/one.txt", "Q: How was it?\nIlse Quarn: It was fine.\n")
	hosttest.Must(t, os.Remove(filepath.Join(p.Root, "talks/two.txt")))
	export := func(format string) string {
		p.RunScript(`call sd_export {"projectId": "${p}", "format": "` + format + `"}
has note 2 of 3 findings cite a source file that has changed
has note 1 of 3 findings cites a source file that is gone
save file files.0.path`)
		return p.ReadSaved("file")
	}
	for _, format := range []string{"html", "markdown", "csv", "svg"} {
		hosttest.Contains(t, export(format), "source changed", "source gone", "its own writer")
	}
	var project struct {
		Evidence []struct {
			Verified    bool
			SourceState string
		}
	}
	whole := export("json")
	hosttest.Must(t, json.Unmarshal([]byte(whole), &project))
	if got := fmt.Sprint(project.Evidence); got != "[{false changed} {false changed} {true missing} {true missing}]" {
		t.Errorf("the evidence is %s", got)
	}
	hosttest.Contains(t, whole, `"reviewedBy":"its own writer"`, `!"writer":`)
}
