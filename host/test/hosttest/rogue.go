package e2e

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/store"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// A fictional claim, which the rogue plugin quotes.
const (
	claimText  = "Every parcel is delivered by noon on the next working day."
	limitation = "Only on the mainland, and only for parcels under two kilograms."
	secret     = "xylophonium"
)

// cell is a workspace with the rogue plugin mounted, and secrets around it.
type cell struct {
	*call.Host
	t             *testing.T
	root, outside string
}

func newCell(t *testing.T, adjust ...func(*config.Config)) cell {
	t.Helper()
	t.Parallel()
	outside := t.TempDir()
	root := filepath.Join(outside, "root")
	for _, name := range []string{"secret.txt", "root/private.txt", "root/.env", "root/data/.hidden", "root/data/excluded.txt"} {
		hosttest.Write(t, outside, name, secret)
	}
	hosttest.Write(t, root, "data/open.txt", "open")
	hosttest.Write(t, root, config.DefaultLedger,
		fmt.Sprintf(`{"claims": [{"id": "C-01", "text": %q, "limitation": %q}], "limitations": []}`, claimText, limitation))

	c := hosttest.Config(root)
	c.PluginPaths, c.Exclude = []string{hosttest.Plugin(t, "testdata/rogue")}, []string{"EXCLUDED.*"}
	c.Limits.MemoryMiB, c.Limits.OutputMiB = 64, 1
	for _, change := range adjust {
		change(&c)
	}
	return cell{hosttest.Open(t, c), t, root, outside}
}

func (c cell) link(name, target string) {
	c.t.Helper()
	hosttest.Must(c.t, os.MkdirAll(filepath.Dir(filepath.Join(c.root, name)), 0o755))
	hosttest.Must(c.t, os.Symlink(target, filepath.Join(c.root, name)))
}

func arguments(deed, with string) []byte {
	data, _ := json.Marshal(map[string]string{"deed": deed, "with": with})
	return data
}

func (c cell) allows(tool, deed, with string) *jsontree.Value {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), tool, arguments(deed, with))
	if err != nil {
		c.t.Fatalf("%s %q: %v", deed, with, err)
	}
	return result
}

// stops asserts the refusal, that it changed and revealed nothing, and that the next call works.
func (c cell) stops(tool, deed, with, code string) call.Refusal {
	c.t.Helper()
	before := c.state()
	result, err := c.CallTool(c.t.Context(), tool, arguments(deed, with))
	if err == nil {
		c.t.Fatalf("%s %q was allowed: %s", deed, with, result)
	}
	refusal := call.AsRefusal(err)
	if refusal.Code != code {
		c.t.Errorf("%s %q: want %s, got %s", deed, with, code, refusal.Body)
	}
	if shown := refusal.Body.String(); strings.Contains(shown, secret) || strings.Contains(shown, c.outside) && !strings.Contains(with, c.outside) {
		c.t.Errorf("%s %q revealed something: %s", deed, with, shown)
	}
	if after := c.state(); after != before {
		c.t.Errorf("%s %q changed the workspace from\n%s\nto\n%s", deed, with, before, after)
	}
	if next := c.allows("misbehave_storeless", "read", "data/open.txt"); next.GetString("text") != "open" {
		c.t.Errorf("after %s %q, the next call gave %s", deed, with, next)
	}
	return *refusal
}

// state is every record, and every file in and around the root.
func (c cell) state() string {
	c.t.Helper()
	var state strings.Builder
	hosttest.Must(c.t, filepath.WalkDir(c.outside, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || strings.HasPrefix(entry.Name(), store.FileName+"-"):
		case entry.Name() == store.FileName:
			fmt.Fprintln(&state, records(c.t, path))
		case entry.Type().IsRegular():
			data, err := os.ReadFile(path)
			fmt.Fprintf(&state, "%s %q\n", path, data)
			return err
		default:
			fmt.Fprintln(&state, path)
		}
		return err
	}))
	return state.String()
}

func records(t *testing.T, database string) (all string) {
	t.Helper()
	db, err := sql.Open("sqlite", database)
	hosttest.Must(t, err)
	defer db.Close()
	hosttest.Must(t, db.QueryRowContext(t.Context(), `SELECT json_group_array(collection || body) || (SELECT count(*) FROM journal) FROM records`).Scan(&all))
	return all
}
