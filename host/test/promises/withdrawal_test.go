package promises_test

import (
	"context"
	"fmt"
	"io/fs"
	"os"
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

func TestACallerWithNoTenantCannotProbeTheDisk(t *testing.T) {
	r, p := newStudy(t)
	hosttest.Write(t, r.Root, "data/payroll", "Fictional.")
	refusal := func(name string) string {
		_, err := p.CallTool(withoutTenant(t), "sd_evidence_import", fmt.Appendf(nil, `{"projectId": %q, "path": %q}`, p.Saved("p"), name))
		return strings.ReplaceAll(fmt.Sprint(err), name, "NAME")
	}
	if there, absent := refusal("data/payroll"), refusal("data/nothing"); there != absent {
		t.Errorf("a file that is there gives\n%s\nand one that is not\n%s", there, absent)
	}
}

func TestTheDerivedCacheForgetsAFileThatBecomesPrivate(t *testing.T) {
	c := hosttest.Config(t.TempDir())
	c.Derived, c.Plugins = t.TempDir(), []string{"default", "decisions"}
	hosttest.Write(t, c.Root, "talks/first.md", "# A talk with Odile Varnish\n\n"+longInterview)
	hosttest.Write(t, c.Root, "map.csv", "Odile Varnish,P1\n")
	host := hosttest.Open(t, c)
	cached := func() (all string) {
		hosttest.Call(t, host, "get_summary", `{}`)
		names, _ := fs.Glob(os.DirFS(c.Derived), "*")
		for _, name := range names {
			all += hosttest.Read(t, c.Derived, name)
		}
		return all
	}
	hosttest.Contains(t, cached(), "Varnish")
	project := hosttest.ParseJSON(t, hosttest.Call(t, host, "sd_project_create", `{"name": "Swimming"}`)).Get("project").GetString("projectId")
	hosttest.Call(t, host, "sd_evidence_import", fmt.Sprintf(`{"projectId": %q, "path": "talks/first.md", "pseudonyms": "map.csv"}`, project))
	hosttest.Contains(t, cached(), "!Varnish")
}
