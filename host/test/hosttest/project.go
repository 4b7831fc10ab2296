package hosttest

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/authoring/script"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
)

// Project is a fictional project with a final journey map, and a script that can go on from there.
type Project struct {
	*Host
	*script.Runner
	T *testing.T
}

// WriteJourney is the step that writes the journey map. It lacks its closing brace, so that a test can add arguments.
const WriteJourney = `call sd_artifact_write {"projectId": "${p}", "methodId": "journey-from-transcripts", "title": "Joining", "nodes": [
  {"id": "a", "label": "Finds it \"a marmalade maze\"", "fields": {"emotion": "2", "touchpoint": "web"}, "evidence": [{"evidenceId": "${e1}"}]},
  {"id": "b", "label": "Waits", "detail": "Like the zanzibar ferry, only slower.", "fields": {"emotion": "1", "touchpoint": "post"}, "evidence": [{"evidenceId": "${e2}"}]},
  {"id": "c", "label": "<b>Gets</b> the card", "fields": {"emotion": "4", "touchpoint": "desk"}, "evidence": [{"evidenceId": "${e3}"}]}]`

// PassJourney is the step that passes the artifact saved as a.
const PassJourney = `
call sd_review {"projectId": "${p}", "artifactId": "${a}", "verdict": "pass", "rows": [{"rowKind": "proposal", "message": "Shorten it.", "evidenceId": "${e3}"}]}
`

// RewriteJourney is the step that writes the map again. It names the revision that was read, as anyone but its writer must.
func RewriteJourney(base int) string {
	return fmt.Sprintf("\n"+WriteJourney+`, "artifactId": "${a}", "baseRevision": %d}`, base)
}

// PassRevision is PassJourney for a named revision.
func PassRevision(revision int) string {
	return strings.Replace(PassJourney, `"verdict"`, fmt.Sprintf(`"revision": %d, "verdict"`, revision), 1)
}

// AdvancePhase is the step that asks for the next phase.
const AdvancePhase = "\ncall sd_phase_advance {\"projectId\": \"${p}\"}\n"

// NewProject marks the test as parallel, and makes the project. Its script has saved the project as p,
// three quotes as e1 to e3, and the map as a. client may be nil.
func NewProject(t *testing.T, client *mcp.ClientOptions) Project {
	t.Helper()
	t.Parallel()
	c := Config(t.TempDir())
	Write(t, c.Root, "talks/one.txt", "Q: How was it?\nIlse Quarn: The form was a marmalade maze of little boxes.\n"+
		"Q: So the form was a marmalade maze of little boxes?\nIlse Quarn: And the wait was like the zanzibar ferry, only slower.\n")
	Write(t, c.Root, "talks/two.txt", "Q: How was it?\nP2: The card came in the end.\nQ: Anything else?\nP2: An uncited aside.\n")
	p := OpenProject(t, c, client)
	p.RunScript(`call sd_project_create {"name": "Library cards"}
save p project.projectId
call sd_evidence_import {"projectId": "${p}", "path": "talks"}
call sd_evidence_list {"projectId": "${p}"}
save e1 evidence.0.id
save e2 evidence.1.id
save e3 evidence.2.id
` + WriteJourney + "}\nsave a artifact.id" + PassJourney)
	return p
}

// OpenProject opens a host with a script that has not begun.
func OpenProject(t *testing.T, c Options, client *mcp.ClientOptions) Project {
	host := Open(t, c)
	return Project{host, &script.Runner{Session: Connect(t, host, client), Root: c.Root, Out: io.Discard}, t}
}

// Reopen serves the same workspace with other plugins, and goes on with the same script.
func (p Project) Reopen(change func(*Options)) Project {
	c := p.Config
	change(&c)
	p.Host = Open(p.T, c)
	p.Session, p.Root = Connect(p.T, p.Host, nil), c.Root
	return p
}

// RunScript runs steps of a transcript, which can use what earlier ones saved.
func (p Project) RunScript(source string) {
	p.T.Helper()
	Must(p.T, p.Run(p.T.Context(), p.T.Name(), source))
}

// MethodsCommand runs a command of the methods plugin, with one argument.
func (p Project) MethodsCommand(name, field, value string) (workspace.Report, error) {
	return p.RunCommand(p.T.Context(), "methods", name, jsontree.NewObject().Set(field, jsontree.NewString(value)), nil)
}

// ReadSaved returns the content of the file whose path the script saved under a name.
func (p Project) ReadSaved(saved string) string {
	p.T.Helper()
	data, err := os.ReadFile(filepath.Join(p.Root, p.Saved(saved)))
	Must(p.T, err)
	return string(data)
}

// StateContains searches the bytes of the state folder, while the server is running.
func (p Project) StateContains(word string) (found bool) {
	Must(p.T, filepath.WalkDir(p.Config.State, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		found = found || strings.Contains(strings.ToLower(string(data)), word)
		return err
	}))
	return found
}

// ApprovePending approves the only waiting request, whose id the script has saved as approval.
func (p Project) ApprovePending() {
	p.T.Helper()
	waiting, err := p.Waiting(p.T.Context())
	if err != nil || len(waiting) != 1 || waiting[0].ID != p.Saved("approval") {
		p.T.Fatalf("waiting: %v, %v", waiting, err)
	}
	Must(p.T, p.Approve(p.T.Context(), waiting[0], "a tester"))
}

// ApprovingClient is a client whose person always answers the same.
func ApprovingClient(t *testing.T, action string, ticked bool) *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		for _, shown := range []string{`"Library cards" from discover to define`, `"Joining"`, "Limitation:"} {
			if !strings.Contains(r.Params.Message, shown) {
				t.Errorf("the person is not shown %s: %s", shown, r.Params.Message)
			}
		}
		return &mcp.ElicitResult{Action: action, Content: map[string]any{"approve": ticked}}, nil
	}}
}
