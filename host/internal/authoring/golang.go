package authoring

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"

	"github.com/proviso-mcp/proviso/host/internal/authoring/gogen"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/release/bundle"
)

// sdkCopy is the folder in which a plugin keeps the sdk, as a module that its go.mod points at.
const sdkCopy = "proviso-sdk"

const sdkPath = "github.com/proviso-mcp/proviso/sdk"

var pointsAtCopy = regexp.MustCompile(`=>\s*"?\./` + sdkCopy + `/?"?(\s|$)`)

func (w Workshop) compileGo(ctx context.Context, dir string, m *manifest.Manifest) ([]byte, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, fmt.Errorf("%s is written in Go, and there is no go on the PATH; install Go 1.26 or later from https://go.dev/dl", dir)
	}
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); errors.Is(err, fs.ErrNotExist) && !findsSDK(ctx, dir) {
		if err := render(dir, "go", newBlanks(m.Name)); err != nil {
			return nil, err
		}
	}
	if err := w.generate(dir, m); err != nil {
		return nil, err
	}
	if usesCopy(dir) {
		return bundle.Compile(ctx, dir, "GOWORK=off") // a workspace around the plugin need not list it
	}
	return bundle.Compile(ctx, dir)
}

// findsSDK reports whether dir is in a module that has the sdk already.
func findsSDK(ctx context.Context, dir string) bool {
	list := exec.CommandContext(ctx, "go", "list", "-find", sdkPath)
	list.Dir, list.Env = dir, append(os.Environ(), "GOPROXY=off")
	return list.Run() == nil
}

func usesCopy(dir string) bool {
	module, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return pointsAtCopy.Match(module)
}

// generate writes the Go that the author does not: the contracts' types, and the sdk of this program.
func (w Workshop) generate(dir string, m *manifest.Manifest) error {
	if usesCopy(dir) {
		if err := w.copySDK(dir); err != nil {
			return fmt.Errorf("updating %s: %w", filepath.Join(dir, sdkCopy), err)
		}
	}
	return gogen.Write(dir, m)
}

// copySDK touches only the files that differ, and removes Go files that the sdk no longer has.
func (w Workshop) copySDK(dir string) error {
	files := map[string][]byte{}
	err := fs.WalkDir(w.Archive, "sdk", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[sdkCopy+name[len("sdk"):]], err = fs.ReadFile(w.Archive, name)
		}
		return err
	})
	if err != nil {
		return err
	}
	if files[sdkCopy+"/go.mod"], err = templates.ReadFile("templates/sdk.mod"); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if info, err := root.Lstat(sdkCopy); err == nil && !info.IsDir() {
		return errors.New("it must be a folder, and not a file or a link")
	}
	present, _ := fs.Glob(root.FS(), sdkCopy+"/*.go")
	for _, name := range present {
		if files[name] == nil {
			err = errors.Join(err, root.Remove(name))
		}
	}
	for name, content := range files {
		if old, _ := root.ReadFile(name); !bytes.Equal(old, content) {
			err = errors.Join(err, root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(name, content, 0o644))
		}
	}
	return err
}
