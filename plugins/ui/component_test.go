//go:build !wasm

package main_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestComponentsAreBundledFromTheRootAlone(t *testing.T) {
	t.Parallel()
	host, outside := openUIWithBrowser(t), t.TempDir()
	root := host.Config.Root
	project, err := txtar.ParseFile("testdata/browser/project.txtar")
	hosttest.Must(t, err)
	hosttest.Must(t, txtar.Write(project, root))
	hosttest.Write(t, outside, "secret.json", `"classified"`)
	for link, target := range map[string]string{
		"old/node_modules/react": ".pnpm/react/node_modules/react", "out.json": filepath.Join(outside, "secret.json"),
		"in.json":             ".env.json",
		"node_modules/linked": "../../" + filepath.Base(outside),
	} {
		hosttest.Must(t, os.Symlink(target, filepath.Join(root, link)))
	}
	render := func(path, export string) string {
		return hosttest.Call(t, host, "ads_render",
			fmt.Sprintf(`{"target":{"type":"component","path":%q,"exportName":%q},"settleMs":50%s}`, path, export, phone))
	}
	evidence := func(result string) string { return runFile(t, host, runID(t, result), "evidence/evidence.json") }

	loans := render(filepath.Join(root, "src", "Loans.tsx"), "Loans")
	hosttest.Contains(t, loans, `"complete"`, `"path":"src/Loans.tsx"`)
	hosttest.Contains(t, evidence(loans), "2 loans, due in a browser", `"url": "component:src/Loans.tsx"`)
	hosttest.Contains(t, runFile(t, host, runID(t, loans), "manifest.json"), `"kind": "artifact"`)
	hosttest.Contains(t, evidence(render("old/Page.jsx", "default")), "Drawn by the project's own React")
	hosttest.Contains(t, render("src/Loans.tsx", "Missing"), `"blocked"`, "No matching export")
	hosttest.Contains(t, render("out.json", "default"), "outside the root")

	up := "../" + filepath.Base(outside)
	for _, name := range []string{up + "/secret.json", outside + "/secret.json", "./out.json", "./in.json", "./.env.json", "linked/secret.json", "#out"} {
		hosttest.Write(t, root, "Thief.tsx", fmt.Sprintf("import secret from %q; export default () => <main>{secret}</main>", name))
		hosttest.Contains(t, render("Thief.tsx", "default"), `"blocked"`, "cannot be bundled: Thief.tsx:1", "!classified")
	}
	// esbuild expands an import with a variable in it by itself, and not through a plugin.
	hosttest.Write(t, root, "Thief.tsx", "const name = location.hash || 'secret'; throw require(`"+up+"/${name}.json`); export default 0")
	hosttest.Contains(t, render("Thief.tsx", "default"), `"blocked"`, "!classified")
}
