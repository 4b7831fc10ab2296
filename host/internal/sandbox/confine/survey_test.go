package confine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

func TestASurveyAgreesWithStat(t *testing.T) {
	dir := t.TempDir()
	names := []string{".", "docs", "docs/a.md", "docs/a.md/b", "docs/none.md", "none/a.md", ".env", "../a.md", "docs/out", "docs/in", "docs/broken", "alias/a.md", "up/a.md"}
	err := errors.Join(os.Mkdir(filepath.Join(dir, "docs"), 0o700), os.WriteFile(filepath.Join(dir, "docs/a.md"), nil, 0o600), os.WriteFile(filepath.Join(dir, ".env"), nil, 0o600))
	for i := range 2 * maxSurveyed {
		names = append(names, fmt.Sprintf("docs/%d/inner", i))
		err = errors.Join(err, os.MkdirAll(filepath.Join(dir, names[len(names)-1]), 0o700))
	}
	root, openErr := Open(dir)
	if err = errors.Join(err, openErr); err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	for link, target := range map[string]string{"docs/out": "../.env", "docs/in": "a.md", "docs/broken": "none.md", "alias": "docs", "up": ".."} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	view := root.View(Grant{Include: []string{"**"}})
	survey := view.Survey()
	defer survey.Close()
	for _, name := range append(names, names...) {
		want, wantErr := view.Stat(name)
		if fault.Is(wantErr, fault.NotFound) {
			wantErr = nil
		}
		if got, err := survey.Stat(name); fmt.Sprint(err) != fmt.Sprint(wantErr) || got != want && !os.SameFile(got, want) {
			t.Errorf("%s: got %v, %v; want %v, %v", name, got, err, want, wantErr)
		}
	}
}
