package hosting_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/server/httpapi"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestRefusedFilesAndApprovalsAreRecordedWithWhatWasTried(t *testing.T) {
	t.Parallel()
	tokens, log := hosttest.NewTokenFile(t), filepath.Join(t.TempDir(), "audit.jsonl")
	ada, bo := tokens.Add(t, "ada", "north", identity.Write, identity.Approve), tokens.Add(t, "bo", "north")
	e := hosttest.ServeHTTP(t, t.TempDir(), "--tokens", string(tokens), "--audit", log)
	large := strings.Repeat("x", httpapi.MaxBodyBytes+1)
	for _, c := range []struct{ token, method, path, body, status, code, line string }{
		{ada, "PUT", "/files/uploads/a.txt", large, "413", "LIMIT_EXCEEDED", `"put_file","query":{"path":"uploads/a.txt"}`},
		{ada, "POST", "/approvals/apr-1", large, "413", "LIMIT_EXCEEDED", `"approve","query":{"id":"apr-1"}`},
		{ada, "GET", "/approvals/apr-2", "", "404", "NOT_FOUND", `"get_approval","query":{"id":"apr-2"}`},
		{bo, "GET", "/files/uploads/b.txt", "", "403", "DENIED", `"get_file","query":{"path":"uploads/b.txt"}`},
	} {
		hosttest.Contains(t, e.WithToken(c.token).WithPath("/mcp"+c.path).Fetch(c.method, c.body), "HTTP "+c.status,
			`{"error":{"code":"`+c.code, `"details":`)
		lines, err := os.ReadFile(log)
		hosttest.Must(t, err)
		hosttest.Contains(t, string(lines), c.line+`,"returned":[],"outcome":"refused"`)
	}
}

func TestAStaticTokenWithNoTenantWorksOnTheWorkspacesRecords(t *testing.T) {
	hosttest.SkipIfShort(t, "it starts many processes")
	t.Parallel()
	root, tokens := t.TempDir(), hosttest.NewTokenFile(t)
	local := exec.CommandContext(t.Context(), "proviso", "call", "sd_project_create", "name=Trams", "--root", root)
	local.Env = hosttest.Env(t)
	hosttest.Must(t, local.Run())
	own, north := tokens.Add(t, "ada", "", identity.Read), tokens.Add(t, "bo", "north", identity.Read)
	e := hosttest.ServeHTTP(t, root, "--tokens", string(tokens))
	hosttest.Contains(t, e.WithToken(own).Call("sd_project_list", "{}"), "Trams")
	hosttest.Contains(t, e.WithToken(own).Call("sd_project_create", `{"name":"Buses"}`), "HTTP 403")
	hosttest.Contains(t, e.WithToken(north).Call("sd_project_list", "{}"), "HTTP 200", "!Trams")
}
