package hosting_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// newBackedUp serves a project for north, south and the workspace itself, and copies them to a backup.
func newBackedUp(t *testing.T) (d *deployment, own replica, backup string) {
	t.Helper()
	t.Parallel()
	hosttest.SkipIfShort(t, "it starts many processes")
	tokens := hosttest.NewTokenFile(t)
	d = &deployment{t: t, state: filepath.Join(t.TempDir(), "state"), root: t.TempDir(), tokens: string(tokens)}
	d.config = filepath.Join(t.TempDir(), "proviso.cue")
	hosttest.Write(t, "", d.config, "limits: filesMiB: 3")
	secrets := map[string]string{}
	for _, tenant := range []string{"north", "south", ""} {
		secrets[tenant] = tokens.Add(t, "ada", tenant, "read", "write")
	}
	e := d.serve()
	d.north, d.south = replica{e.WithToken(secrets["north"])}, replica{e.WithToken(secrets["south"])}
	own = replica{e.WithToken(secrets[""])}
	d.north.newProject("Ferries")
	d.south.newProject("Trams")
	own.newProject("Buses")
	backup = filepath.Join(t.TempDir(), "monday")
	hosttest.Contains(t, d.run("store", "copy", "-", backup), "tenants: 3", "exit 0", "!no digest")
	return d, own, backup
}

func databaseOf(state, tenant string) string {
	if tenant == "" {
		return filepath.Join(state, store.FileName)
	}
	return filepath.Join(state, "tenants", store.TenantID(tenant), store.FileName)
}

// cutShort puts a truncated database in the place of one that a server may have open.
func cutShort(t *testing.T, file string) {
	t.Helper()
	hosttest.Write(t, "", file+".cut", hosttest.Read(t, "", file)[:100])
	hosttest.Must(t, os.RemoveAll(file+"-wal"))
	hosttest.Must(t, os.RemoveAll(file+"-shm"))
	hosttest.Must(t, os.Rename(file+".cut", file))
}

func (r replica) projects() string { return r.Call("sd_project_list", "{}") }

func TestADamagedTenantIsRestoredAlone(t *testing.T) {
	d, own, backup := newBackedUp(t)
	d.north.newProject("Tuesday")
	cutShort(t, databaseOf(d.state, "south"))
	const advice = "proviso tenant restore south BACKUP --replace"
	hosttest.Contains(t, d.south.projects(), "it is damaged", advice, "!state folder aside")
	d.south.AwaitLog(`tenant "south"`)
	hosttest.Contains(t, d.run("tenant", "list"), "north", "\nsouth ", advice, "exit 1")
	hosttest.Contains(t, d.run("tenant", "measure", store.TenantID("south")), advice, "exit 1")

	partial := t.TempDir()
	hosttest.Contains(t, d.run("store", "copy", "-", partial), "only 2 of 3", advice, "exit 1")
	hosttest.Contains(t, d.run("tenant", "backup", "south", partial), advice, "exit 1")
	hosttest.Contains(t, d.run("tenant", "restore", "south", partial, "--replace"), "has no tenant", "exit 1")
	hosttest.Contains(t, d.run("tenant", "restore", "north", partial, "--as", "west"), "Restored and verified", "exit 0")

	hosttest.Contains(t, d.run("tenant", "restore", "south", backup), advice, "exit 1")
	hosttest.Contains(t, d.run("tenant", "restore", "south", backup, "--replace"), "damaged files are kept", "exit 0")
	kept, _ := filepath.Glob(filepath.Join(filepath.Dir(databaseOf(d.state, "south")), "damaged-*", store.FileName))
	if len(kept) != 1 || len(hosttest.Read(t, "", kept[0])) != 100 {
		t.Errorf("the damaged file is not kept as it was: %q", kept)
	}
	d.south.newProject("Wednesday")
	hosttest.Contains(t, d.south.projects(), "Trams", "Wednesday")

	cutShort(t, databaseOf(d.state, ""))
	hosttest.Contains(t, own.projects(), "proviso tenant restore --workspace BACKUP --replace", "!state folder aside")
	hosttest.Contains(t, d.run("tenant", "restore", "--workspace", backup, "--replace"), "exit 0")
	hosttest.Contains(t, own.projects()+d.north.projects(), "Buses", "Tuesday")
}

func TestABackupThatHasChangedIsRefused(t *testing.T) {
	d, _, whole := newBackedUp(t)
	one := t.TempDir()
	hosttest.Contains(t, d.run("tenant", "backup", "north", one), "exit 0")
	hosttest.Contains(t, d.run("tenant", "backup", "north", one), "already holds", "exit 1")
	for _, backup := range []string{one, whole} {
		file := databaseOf(backup, "north")
		hosttest.Write(t, "", file, strings.ReplaceAll(hosttest.Read(t, "", file), "Ferries", "Berries"))
		hosttest.Contains(t, d.run("tenant", "restore", "north", backup, "--replace"), backup, "its digest", "exit 1")
	}
	hosttest.Contains(t, d.run("store", "copy", whole, t.TempDir()), whole, `"north"`, "only 2 of 3", "exit 1")

	// One with no digest, as 0.1.0 made them, is blamed for its own damage.
	hosttest.Must(t, os.Remove(databaseOf(one, "north")+".sha256"))
	cutShort(t, databaseOf(one, "north"))
	for _, args := range [][]string{{"tenant", "restore", "north", one, "--replace"}, {"store", "copy", one, t.TempDir()}} {
		hosttest.Contains(t, d.run(args...), one, "it is damaged", "another backup", "!aside", "!--replace", "exit 1")
	}
	hosttest.Contains(t, d.north.projects(), "Ferries")

	// One that has been served is a store like any other.
	hosttest.Contains(t, runWithStore(t, "", "call", "sd_project_create", "name=Later", "--state", whole, "--tenant", "south"), "exit 0")
	hosttest.Contains(t, d.run("tenant", "restore", "south", whole, "--replace"), "no digest", "!verified", "exit 0")
	hosttest.Contains(t, d.south.projects(), "Later")
}

func TestAReplacedStateFolderAsksForARestart(t *testing.T) {
	d, _, backup := newBackedUp(t)
	if !strings.Contains(d.north.StartupLog, ": restricted by Landlock") {
		t.Skip("only Landlock keeps a server from a new folder")
	}
	hosttest.Must(t, os.Rename(d.state, d.state+"-old"))
	hosttest.Contains(t, d.run("store", "copy", backup, "-"), "exit 0", "!no digest")
	hosttest.Contains(t, d.north.projects(), "STORE_ERROR", "restart the server")
	hosttest.Contains(t, d.run("call", "sd_project_list", "--tenant", "north"), "Ferries")
}

func TestAnOperatorSeesFilesAndCopies(t *testing.T) {
	d, _, backup := newBackedUp(t)
	hosttest.Contains(t, d.north.WithPath("/mcp/files/uploads/a.txt").Fetch("PUT", string(make([]byte, 2048))), "HTTP 200")
	hosttest.Contains(t, d.run("tenant", "measure", "north"), "Its files (1) take 2.0 KiB, of a quota of 3.0 MiB")

	file := filepath.Join(t.TempDir(), "audit.jsonl")
	hosttest.Contains(t, d.run("store", "copy", "-", t.TempDir(), "--audit", file), "exit 0")
	hosttest.Contains(t, d.run("tenant", "restore", "north", backup, "--as", "copy", "--audit", file), "exit 0")
	tokens := hosttest.NewTokenFile(t)
	token := tokens.Add(t, "ada", "north", "write")
	e := hosttest.ServeHTTP(t, t.TempDir(), "--tokens", string(tokens), "--audit", file).WithToken(token)
	hosttest.Contains(t, e.WithPath("/mcp/files/uploads/none.txt").Fetch("DELETE", ""), "HTTP 404")
	written, lines := readAuditLog(t, file)
	if len(lines) != 3 {
		t.Fatalf("want a line for each of three, got\n%s", written)
	}
	hosttest.Contains(t, lines[0].Kind+" "+lines[0].Tool+string(lines[0].Query), `store copy{"from":"-","to":"`)
	hosttest.Contains(t, lines[1].Tenant+string(lines[1].Query), `copy{"tenant":"north","from":"`, "monday")
	hosttest.Contains(t, lines[2].Outcome+" "+lines[2].Code, "refused NOT_FOUND")
}

func TestAKeyIsNotSpentOnWaitingForApproval(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	advance := func() string {
		arguments := fmt.Appendf(nil, `{"projectId": %q}`, p.Saved("p"))
		return fmt.Sprint(p.CallTool(call.WithIdempotencyKey(t.Context(), "one"), "sd_phase_advance", arguments))
	}
	hosttest.Contains(t, advance(), `"pending"`)
	waiting, err := p.Waiting(t.Context())
	hosttest.Must(t, err)
	hosttest.Must(t, p.Approve(t.Context(), waiting[0], "a tester"))
	for range 2 {
		hosttest.Contains(t, advance(), `"advanced"`, "!Nobody has approved")
	}
}
