package layout_test

import (
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	const module = "github.com/proviso-mcp/proviso/"
	allowed := map[string][]string{
		"host": {"host", "registry", "schemas", "others"}, "registry": {"others"}, "plugins": {"plugins", "sdk", "others"},
		"examples": {"sdk", "others"}, "bench": {"sdk", "others"},
	}
	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = hosttest.Repo()
	output, err := list.Output()
	hosttest.Must(t, err)
	area := func(path string) string {
		first, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
		if strings.Contains(first, ".") {
			return "others"
		}
		return first
	}
	for line := range strings.Lines(string(output)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			standard := !strings.HasPrefix(imported, module) && area(imported) != "others"
			if !standard && !slices.Contains(allowed[area(paths[0])], area(imported)) {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

func TestTheHostKnowsNoToolOrMethodByName(t *testing.T) {
	t.Parallel()
	var names []string
	for _, p := range hosttest.Open(t, hosttest.Config(t.TempDir())).Plugins {
		for name := range p.Tools {
			names = append(names, name)
		}
		for name := range p.Contributes.Methods {
			names = append(names, name)
		}
	}
	literal, repo := regexp.MustCompile(`"(`+strings.Join(names, "|")+`)"`), os.DirFS(hosttest.Repo())
	hosttest.Must(t, fs.WalkDir(repo, "host", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.Contains(path, "test") {
			source, _ := fs.ReadFile(repo, path)
			if found := literal.Find(source); found != nil {
				t.Errorf("%s names %s", path, found)
			}
		}
		return err
	}))
}
