package authoring

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/registry"
)

// Stale returns a note if dir is a plugin's folder, with a file that changed after its module was built and may have gone into it.
func Stale(dir string) (notes []string) {
	module := filepath.Join(dir, registry.ModuleFile)
	built, err := os.Stat(module)
	if err != nil {
		return nil
	}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil //nolint:nilerr // what cannot be read was not compiled either
		}
		unused := entry.Name()[0] == '.' || slices.Contains([]string{"testdata", "node_modules", "target"}, entry.Name()) ||
			slices.Contains([]string{".cue", ".md", ".wasm", ".tar"}, filepath.Ext(name)) || strings.HasSuffix(name, "_test.go")
		if unused && entry.IsDir() {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && !unused && !entry.IsDir() && info.ModTime().After(built.ModTime()) {
			notes = []string{fmt.Sprintf("%s is older than %s; if that is a source of it, compile it again", module, filepath.Join(dir, name))}
			return fs.SkipAll
		}
		return nil
	})
	return notes
}
