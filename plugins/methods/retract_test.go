package e2e

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/authoring/script"
	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// practice is a fictional project with a final journey map, and a script that can go on from there.
type practice struct {
	*call.Host
	*script.Runner
	t *testing.T
}

const writeJourney = `call sd_artifact_write {"projectId": "${p}", "methodId": "journey-from-transcripts", "title": "Joining", "nodes": [
  {"id": "a", "label": "Finds it \"a marmalade maze\"", "fields": {"emotion": "2", "touchpoint": "web"}, "evidence": [{"evidenceId": "${e1}"}]},
  {"id": "b", "label": "Waits", "detail": "Like the zanzibar ferry, only slower.", "fields": {"emotion": "1", "touchpoint": "post"}, "evidence": [{"evidenceId": "${e2}"}]},
  {"id": "c", "label": "<b>Gets</b> the card", "fields": {"emotion": "4", "touchpoint": "desk"}, "evidence": [{"evidenceId": "${e3}"}]}]`

const passJourney = `
call sd_review {"projectId": "${p}", "artifactId": "${a}", "verdict": "pass", "rows": [{"rowKind": "proposal", "message": "Shorten it.", "evidenceId": "${e3}"}]}
`

// rewriteJourney and passRevision name the revision that was read, as anyone but its writer must.
func rewriteJourney(base int) string {
	return fmt.Sprintf("\n"+writeJourney+`, "artifactId": "${a}", "baseRevision": %d}`, base)
}

func passRevision(revision int) string {
	return strings.Replace(passJourney, `"verdict"`, fmt.Sprintf(`"revision": %d, "verdict"`, revision), 1)
}

func newPractice(t *testing.T, client *mcp.ClientOptions) practice {
	t.Helper()
	t.Parallel()
	c := hosttest.Config(t.TempDir())
	hosttest.Write(t, c.Root, "talks/one.txt", "Q: How was it?\nIlse Quarn: The form was a marmalade maze of little boxes.\n"+
		"Q: So the form was a marmalade maze of little boxes?\nIlse Quarn: And the wait was like the zanzibar ferry, only slower.\n")
	hosttest.Write(t, c.Root, "talks/two.txt", "Q: How was it?\nP2: The card came in the end.\nQ: Anything else?\nP2: An uncited aside.\n")
	p := openPractice(t, c, client)
	p.run(`call sd_project_create {"name": "Library cards"}
save p project.projectId
call sd_evidence_import {"projectId": "${p}", "path": "talks"}
call sd_evidence_list {"projectId": "${p}"}
save e1 evidence.0.id
save e2 evidence.1.id
save e3 evidence.2.id
` + writeJourney + "}\nsave a artifact.id" + passJourney)
	return p
}

func openPractice(t *testing.T, c config.Config, client *mcp.ClientOptions) practice {
	host := hosttest.Open(t, c)
	return practice{host, &script.Runner{Session: hosttest.Connect(t, host, client), Root: c.Root, Out: io.Discard}, t}
}

// reopen serves the same workspace with other plugins, and goes on with the same script.
func (p practice) reopen(change func(*config.Config)) practice {
	c := p.Config
	change(&c)
	p.Host = hosttest.Open(p.t, c)
	p.Session, p.Root = hosttest.Connect(p.t, p.Host, nil), c.Root
	return p
}

func (p practice) run(source string) {
	p.t.Helper()
	hosttest.Must(p.t, p.Run(p.t.Context(), p.t.Name(), source))
}

func (p practice) command(name, field, value string) (call.Report, error) {
	return p.RunCommand(p.t.Context(), "methods", name, jsontree.NewObject().Set(field, jsontree.NewString(value)), nil)
}

func (p practice) file(saved string) string {
	p.t.Helper()
	data, err := os.ReadFile(filepath.Join(p.Root, p.Saved(saved)))
	hosttest.Must(p.t, err)
	return string(data)
}

// stateHolds searches the bytes of the state folder, while the server is running.
func (p practice) stateHolds(word string) (found bool) {
	hosttest.Must(p.t, filepath.WalkDir(p.Config.State, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		found = found || strings.Contains(strings.ToLower(string(data)), word)
		return err
	}))
	return found
}

func TestARetractionLeavesNoByteAndCannotBeUndone(t *testing.T) {
	p := newPractice(t, nil)
	p.run(`call sd_evidence_add {"projectId": "${p}", "kind": "quote", "source": "typed", "body": "the wait was like the zanzibar ferry"}
call sd_review {"projectId": "${p}", "artifactId": "${a}", "verdict": "pass",
  "rows": [{"rowKind": "proposal", "message": "No more of a marmalade maze of little boxes.", "evidenceId": "${e3}"}]}
call sd_orchestration_plan {"projectId": "${p}", "goal": "Explain why the wait was like the zanzibar ferry, only slower"}
call sd_export {"projectId": "${p}"}
save report files.0.path`)
	words := []string{"marmalad", "zanzibar", "quarn"}
	for _, word := range words {
		if !p.stateHolds(word) {
			t.Fatalf("%s is not in the store to begin with", word)
		}
	}
	p.run(`call sd_evidence_retract {"projectId": "${p}", "participant": "ilse quarn", "reason": "Consent withdrawn."}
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
		if p.stateHolds(word) || strings.Contains(strings.ToLower(p.file("report")), word) {
			t.Errorf("%s is still in the store or the new report", word)
		}
	}
}

func TestRetractingOneTurnScrubsTheInterviewersEchoAndSparesTheRest(t *testing.T) {
	p := newPractice(t, nil)
	p.run(`call sd_evidence_retract {"projectId": "${p}", "evidenceId": "${e1}", "reason": "Asked to."}
call sd_evidence_get {"projectId": "${p}", "evidenceId": "${e2}"}
want before.*.text ["[withdrawn]", "So [withdrawn]?"]
has evidence.body zanzibar
call sd_evidence_retract {"projectId": "${p}", "source": "talks/two.txt", "reason": "Asked to."}
want retracted 2`)
	if p.stateHolds("marmalad") || p.stateHolds("aside") || p.stateHolds("anything else") {
		t.Error("words are still in the store")
	}
}

func TestPurgeRemovesOneProjectFromEveryPlugin(t *testing.T) {
	p := newPractice(t, nil)
	p.run(`call sd_orchestration_plan {"projectId": "${p}", "goal": "Map it"}
call sd_phase_advance {"projectId": "${p}"}
call sd_project_create {"name": "Kept"}`)
	report, err := p.command("purge", "projectId", p.Saved("p"))
	if err != nil || !strings.Contains(report.Text, "talks/one.txt") || p.stateHolds(p.Saved("p")) || p.stateHolds("marmalad") {
		t.Errorf("%v: %s; records: %s", err, report.Text, records(t, filepath.Join(p.Config.State, "proviso.db")))
	}
	p.run("call sd_project_list\nwant projects.*.name [\"Kept\"]")
}

func TestExportsHoldOnlyWhatIsCitedAndKeepTextAsText(t *testing.T) {
	p := newPractice(t, nil)
	for _, format := range []string{"html", "markdown", "csv", "svg"} {
		p.run(`call sd_export {"projectId": "${p}", "format": "` + format + `"}` + "\nsave file files.0.path")
		got := p.file("file")
		if !strings.Contains(got, "marmalade") || !strings.Contains(got, "recalled") || strings.Contains(got, "uncited") || format != "csv" && strings.Contains(got, "<b>Gets") {
			t.Errorf("%s: %s", format, got)
		}
	}
}

func TestARestoreVouchesForNothingThatItCannotCheck(t *testing.T) {
	p := newPractice(t, approving(t, "accept", true))
	p.run(`call sd_phase_advance {"projectId": "${p}"}
call sd_export {"projectId": "${p}", "format": "json"}
save export files.0.path`)
	export, elsewhere := p.file("export"), t.TempDir()
	hosttest.Must(t, os.CopyFS(filepath.Join(elsewhere, "talks"), os.DirFS(filepath.Join(p.Root, "talks"))))
	p = p.reopen(func(c *config.Config) { *c = hosttest.Config(elsewhere) })
	restore := func(content string) error {
		hosttest.Write(t, elsewhere, "export.json", content)
		_, err := p.command("restore", "file", filepath.Join(elsewhere, "export.json"))
		return err
	}
	for want, edited := range map[string]string{
		"not in methods.evidence": strings.Replace(export, `"evidenceId":"`+p.Saved("e1"), `"evidenceId":"ev-forged`, 1),
		"does not fit":            strings.Replace(export, `"kind":"quote"`, `"kind":"hunch"`, 1),
		"Upgrade Proviso":         strings.Replace(export, `"formatVersion":1`, `"formatVersion":2`, 1),
		"not a readable export":   export[:len(export)/2],
	} {
		if err := restore(edited); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	hosttest.Must(t, restore(export))
	if restore(export) == nil {
		t.Error("a project was restored over itself")
	}
	p.run(`call sd_phase_status {"projectId": "${p}"}
want phase "define"
want advances.*.imported [true]
call sd_artifact_get {"projectId": "${p}", "artifactId": "${a}"}
want status "draft"
want artifact.nodes.0.support.unverifiedQuotes ["${e1}"]
call sd_review_list {"projectId": "${p}"}
want reviews []
want importedReviews.*.verdict ["pass"]
call sd_evidence_import {"projectId": "${p}", "path": "talks"}
want imported 0` + passJourney + `call sd_factcheck {"projectId": "${p}"}
want findings []
call sd_export {"projectId": "${p}"}
save report files.0.path`)
	if !strings.Contains(p.file("report"), "imported") {
		t.Error("the report does not mark what was imported")
	}
}

// withNotes serves the workspace with the rogue's checks, as changed by more CUE, and a method that wants so many nodes.
func (p practice) withNotes(check, atLeast string) practice {
	dir := hosttest.Plugin(p.t, "testdata/rogue")
	hosttest.Write(p.t, dir, "more.cue", check+`
contributes: methods: note: {
	title: "Note", summary: "Points.", phases: ["discover"], outputKind: "note", node: "A point.", reviewGate: "Is it so?"
	steps: [{role: "researcher", instruction: "Write."}]
	acceptance: [{id: "points", message: "It has enough points.", atLeast: `+atLeast+`}]
	limitation: "It is one person's impression of one visit."
}`)
	return p.reopen(func(c *config.Config) { c.PluginPaths = []string{dir} })
}

func TestLaterMethodsAndChecksAreAdviceOnOldWork(t *testing.T) {
	mount := newPractice(t, nil).withNotes
	mount("", "1").run(`call sd_artifact_write {"projectId": "${p}", "methodId": "note", "title": "Desk", "nodes": [{"id": "n", "label": "Slow"}]}
save a artifact.id` + passJourney + `call sd_critique {"projectId": "${p}", "artifactId": "${a}"}
want blocking false
has rows.*.message I object to Desk
has rows.*.message could not run`)
	mount(`contributes: checks: object: {blocking: true, version: 2, kinds: ["note"]}`, "2").run(`call sd_factcheck {"projectId": "${p}"}
want pass true
want findings.*.code ["newer-rule", "newer-check"]` + passJourney + "refused CHECK_FAILED\nhas error.message I object to Desk. Call sd_critique")
	mount(`contributes: checks: crash: {blocking: true, methods: ["note"]}`, "1").run(passJourney + "refused CHECK_FAILED\nhas error.message could not run")
	mount(`contributes: checks: crash: {blocking: true, of: "gate"}`, "1").run(`call sd_phase_advance {"projectId": "${p}"}
refused GATE_BLOCKED
has error.message rogue.crash`)
}
