package hosttest

import (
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
)

// A fictional claim, which the rogue plugin quotes.
const (
	Claim      = "Every parcel is delivered by noon on the next working day."
	Limitation = "Only on the mainland, and only for parcels under two kilograms."
	Secret     = "xylophonium"
)

// Rogue is a workspace with the rogue plugin mounted, and secrets around it.
type Rogue struct {
	*Host
	T             *testing.T
	Root, Outside string
}

// NewRogue marks the test as parallel, and opens the workspace after any changes to its options.
func NewRogue(t *testing.T, adjust ...func(*Options)) Rogue {
	t.Helper()
	t.Parallel()
	outside := t.TempDir()
	root := filepath.Join(outside, "root")
	for _, name := range []string{"secret.txt", "root/private.txt", "root/.env", "root/data/.hidden", "root/data/excluded.txt"} {
		Write(t, outside, name, Secret)
	}
	Write(t, root, "data/open.txt", "open")
	Write(t, root, config.DefaultLedger,
		fmt.Sprintf(`{"claims": [{"id": "C-01", "text": %q, "limitation": %q}], "limitations": []}`, Claim, Limitation))

	c := Config(root)
	c.PluginPaths, c.Exclude = []string{TestPlugin(t, "rogue")}, []string{"EXCLUDED.*"}
	c.Limits.MemoryMiB, c.Limits.OutputMiB = 64, 1
	for _, change := range adjust {
		change(&c)
	}
	return Rogue{Open(t, c), t, root, outside}
}

// Symlink makes a link under the root.
func (r Rogue) Symlink(name, target string) {
	r.T.Helper()
	Must(r.T, os.MkdirAll(filepath.Dir(filepath.Join(r.Root, name)), 0o755))
	Must(r.T, os.Symlink(target, filepath.Join(r.Root, name)))
}

// RogueArgs returns the arguments of the rogue's tools. Its deeds are in testdata/plugins/rogue/deeds.go.
func RogueArgs(deed, with string) []byte {
	data, _ := json.Marshal(map[string]string{"deed": deed, "with": with})
	return data
}

// Allows asserts that a deed succeeds, and returns its result.
func (r Rogue) Allows(tool, deed, with string) *jsontree.Value {
	r.T.Helper()
	result, err := r.CallTool(r.T.Context(), tool, RogueArgs(deed, with))
	if err != nil {
		r.T.Fatalf("%s %q: %v", deed, with, err)
	}
	return result
}

// Refuses asserts the refusal, that it changed and revealed nothing, and that the next call works.
func (r Rogue) Refuses(tool, deed, with, code string) call.Refusal {
	r.T.Helper()
	before := r.Snapshot()
	result, err := r.CallTool(r.T.Context(), tool, RogueArgs(deed, with))
	if err == nil {
		r.T.Fatalf("%s %q was allowed: %s", deed, with, result)
	}
	refusal := call.AsRefusal(err)
	if refusal.Code != code {
		r.T.Errorf("%s %q: want %s, got %s", deed, with, code, refusal.Body)
	}
	if shown := refusal.Body.String(); strings.Contains(shown, Secret) || strings.Contains(shown, r.Outside) && !strings.Contains(with, r.Outside) {
		r.T.Errorf("%s %q revealed something: %s", deed, with, shown)
	}
	if after := r.Snapshot(); after != before {
		r.T.Errorf("%s %q changed the workspace from\n%s\nto\n%s", deed, with, before, after)
	}
	if next := r.Allows("misbehave_storeless", "read", "data/open.txt"); next.GetString("text") != "open" {
		r.T.Errorf("after %s %q, the next call gave %s", deed, with, next)
	}
	return *refusal
}

// Snapshot is every record, and every file in and around the root.
func (r Rogue) Snapshot() string {
	r.T.Helper()
	var state strings.Builder
	Must(r.T, filepath.WalkDir(r.Outside, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || strings.HasPrefix(entry.Name(), store.FileName+"-"):
		case entry.Name() == store.FileName:
			fmt.Fprintln(&state, DumpRecords(r.T, filepath.Dir(path)))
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
