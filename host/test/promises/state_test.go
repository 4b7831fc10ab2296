package promises_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestAStateFolderThatGitTracksIsNotOpened(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	repo := hosttest.NewGitRepo(t, p.Root)
	repo.Git("add", "--force", config.StateFolder+"/.gitignore")
	const create = `{"name": "Private"}`
	hosttest.Contains(t, hosttest.Call(t, hosttest.Open(t, p.Config), "sd_project_create", create), fault.Storage, "git rm -r --cached")

	repo.Git("rm", "-r", "--cached", config.StateFolder)
	hosttest.Contains(t, hosttest.Call(t, hosttest.Open(t, p.Config), "sd_project_create", create), "projectId")
}

func TestAnApprovalInTheDefaultFolderCountsOnlyForItsOwnUser(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	const pending = hosttest.AdvancePhase + "want status \"pending\"\nsave approval approvalId"
	p.RunScript(pending)
	p.ApprovePending()

	victim := p.Reopen(func(c *config.Config) { c.KeyFile = filepath.Join(t.TempDir(), "key") })
	waiting, err := victim.Waiting(t.Context())
	if err != nil || len(waiting) != 1 || waiting[0].ApprovedBy != "" {
		t.Fatalf("a stranger's approval is shown as %v, %v", waiting, err)
	}
	victim.RunScript(pending)
	victim.ApprovePending()
	victim.RunScript(hosttest.AdvancePhase + `want status "advanced"`)
}

func TestAShippedJournalPlantsNoFile(t *testing.T) {
	p := hosttest.NewProject(t, nil)
	db, err := sql.Open("sqlite", filepath.Join(p.Config.State, store.FileName))
	hosttest.Must(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), `INSERT INTO journal (place, plugin, path, data)
		VALUES ('', 'methods', 'proviso-exports/a.html', x'41'), ('sealed:00', 'methods', 'proviso-exports/b.html', x'41')`)
	hosttest.Must(t, err)

	p.Reopen(func(*config.Config) {}).RunScript(`call sd_project_list`)
	if planted, _ := os.ReadDir(filepath.Join(p.Root, "proviso-exports")); planted != nil {
		t.Errorf("a read planted %v", planted)
	}
}
