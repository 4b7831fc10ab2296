package promises_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// withoutTenant is a caller whose static token names no tenant, and so shares the workspace's own records.
func withoutTenant(t *testing.T) context.Context {
	return identity.With(t.Context(), identity.Caller{Remote: true, Principal: "ada", Scopes: []identity.Scope{identity.Read, identity.Write}})
}

func callInProject(ctx context.Context, p hosttest.Project, tool, more string) string {
	p.T.Helper()
	result, err := p.CallTool(ctx, tool, fmt.Appendf(nil, `{"projectId": %q, %s}`, p.Saved("p"), more))
	hosttest.Must(p.T, err)
	return result.String()
}

func TestALocalRetractionNamesTheFilesThatCameOverHTTP(t *testing.T) {
	_, p := newStudy(t)
	remote := withoutTenant(t)
	for name, content := range map[string]string{
		"uploads/talk.md": longInterview, "uploads/again.txt": longInterview + "\nQ: Thanks.\n",
		"uploads/both.md": longInterview + "\nQ: Goodbye.\n", "uploads/plain.txt": "Hello.",
	} {
		_, err := p.PutFile(remote, name, strings.NewReader(content))
		hosttest.Must(t, err)
	}
	hosttest.Write(t, p.Root, "uploads/both.md", "Another file of the same name.\n")
	callInProject(remote, p, "sd_evidence_import", `"path": "uploads/talk.md"`)
	callInProject(remote, p, "sd_export", `"format": "json"`)

	p.RunScript(`call sd_evidence_retract {"projectId": "${p}", "participant": "Odile Varnish", "reason": "Consent withdrawn."}
want sourceFiles ["uploads/talk.md"]
want copies ["uploads/again.txt"]
has exports project.json
has note DELETE /files/PATH
has note not searched, since a file on disk has its path: uploads/both.md`)
	report, err := p.MethodsCommand("copies", "projectId", p.Saved("p"))
	hosttest.Must(t, err)
	hosttest.Contains(t, report.Text, "uploads/talk.md", "uploads/again.txt", "project.json", "DELETE /files/PATH", "!plain")
}

func TestARemoteRetractionNamesAndHidesASourceOnDisk(t *testing.T) {
	r, p := newStudy(t)
	p.RunScript(`call sd_evidence_import {"projectId": "${p}", "path": "data/talk.md"}`)
	reply := callInProject(withoutTenant(t), p, "sd_evidence_retract", `"participant": "Odile Varnish", "reason": "Consent withdrawn."`)
	hosttest.Contains(t, reply, `"sourceFiles":["data/talk.md"]`, "no copies were looked for there", "!DELETE")
	wantOnlyNotes(t, r.Host)
}
