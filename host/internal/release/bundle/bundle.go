// Package bundle builds the archive of built-in plugins from the repository.
package bundle

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/authoring/gogen"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/internal/release/engine"
	"github.com/proviso-mcp/proviso/host/internal/release/reshape"
	"github.com/proviso-mcp/proviso/registry"
)

// DemoFolder is the demo's workspace, in the repository and in the archive.
const DemoFolder = "examples/permits"

// ReshapeFolder holds the code that every Go module passes through, and so counts as a source of each.
const ReshapeFolder = "host/internal/release/reshape"

// Build compiles the plugins of the repository at repo, and returns the archive.
func Build(ctx context.Context, repo string) ([]byte, error) {
	contents, err := Gather(ctx, repo)
	if err != nil {
		return nil, err
	}
	engineFiles, err := Engine(ctx)
	if err != nil {
		return nil, err
	}
	maps.Copy(contents.Files, engineFiles)
	for name := range contents.Manifests {
		dir := filepath.Join(repo, "plugins", name)
		if len(gogen.Sources(dir)) == 0 {
			continue
		}
		if contents.Modules[name], err = Compile(ctx, dir); err != nil {
			return nil, err
		}
	}
	var archive bytes.Buffer
	err = registry.Write(&archive, contents)
	return archive.Bytes(), err
}

// Engine returns the files of the JavaScript engine. They come from the committed archive, unless its pins are old.
func Engine(ctx context.Context) (map[string][]byte, error) {
	committed, err := registry.Builtin()
	if err != nil {
		return nil, err
	}
	return engine.Files(ctx, committed)
}

// SourceHash returns what Build would record, without compiling any module.
func SourceHash(ctx context.Context, repo string) (string, error) {
	contents, err := Gather(ctx, repo)
	return contents.SourceHash, err
}

// inPackage matches the start of a compiler's message about a file of the package being built.
var inPackage = regexp.MustCompile(`(?m)^\.[/\\]`)

// Compile builds the Go plugin in dir, with any more variables in the compiler's environment.
func Compile(ctx context.Context, dir string, env ...string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "proviso-build")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	module := filepath.Join(scratch, registry.ModuleFile)
	build := exec.CommandContext(ctx, "go", "build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", module, ".")
	build.Dir, build.Env = dir, slices.Concat(os.Environ(), env, []string{"GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0"})
	if output, err := build.CombinedOutput(); err != nil {
		output = inPackage.ReplaceAllLiteral(bytes.TrimSpace(output), []byte(dir+string(filepath.Separator)))
		return nil, fmt.Errorf("building %s: %w\n%s", dir, err, output)
	}
	linked, err := os.ReadFile(module)
	if err != nil {
		return nil, err
	}
	return reshape.Module(linked)
}

// Gather collects everything but the modules and the engine. The hash covers the evaluated
// manifests too, so it changes when the host would evaluate them differently.
func Gather(ctx context.Context, repo string) (registry.Contents, error) {
	c := registry.Contents{Manifests: map[string][]byte{}, Modules: map[string][]byte{}, Files: map[string][]byte{}}
	sources, err := readSources(os.DirFS(repo), "plugins", "sdk", DemoFolder, ReshapeFolder)
	if err != nil {
		return c, err
	}
	hash := sha256.New()
	fmt.Fprintln(hash, registry.Layout)
	hash.Write(engine.Stamp())
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		fmt.Fprintf(hash, "%s %x\n", name, sha256.Sum256(sources[name]))
		if strings.HasPrefix(name, "sdk/") || strings.HasPrefix(name, DemoFolder) {
			c.Files[name] = sources[name]
		} else if folder := path.Dir(name); path.Base(name) == registry.ManifestFile {
			if c.Manifests[path.Base(folder)], err = evaluate(ctx, repo, folder); err != nil {
				return c, err
			}
			hash.Write(c.Manifests[path.Base(folder)])
		}
	}
	c.SourceHash = hex.EncodeToString(hash.Sum(nil))
	return c, nil
}

// readSources leaves out tests, build products and dot-files.
func readSources(repo fs.FS, folders ...string) (map[string][]byte, error) {
	sources := map[string][]byte{}
	for _, folder := range folders {
		err := fs.WalkDir(repo, folder, func(name string, entry fs.DirEntry, err error) error {
			base := path.Base(name)
			unwanted := base == "testdata" || base == registry.ModuleFile || base[0] == '.' || strings.HasSuffix(base, "_test.go")
			switch {
			case err != nil:
			case unwanted && entry.IsDir():
				return fs.SkipDir
			case !unwanted && !entry.IsDir():
				sources[name], err = fs.ReadFile(repo, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return sources, nil
}

func evaluate(ctx context.Context, repo, folder string) ([]byte, error) {
	m, err := load(ctx, repo, folder)
	if err != nil {
		return nil, err
	}
	return json.Marshal(m)
}

func load(ctx context.Context, repo, folder string) (*manifest.Manifest, error) {
	pkg, err := registry.Folder(filepath.Join(repo, folder))
	if err != nil {
		return nil, err
	}
	pkg.Folder = folder // positions hold no path of the machine that built them
	return mount.LoadManifest(ctx, pkg)
}
