package registry

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	oci "github.com/opencontainers/image-spec/specs-go/v1"
)

// Local reads the plugin in a folder, a package file, an OCI layout or a hyper-mcp
// module. If any keys are given, one of them must have signed it.
func Local(ctx context.Context, path string, keys Keys) (Package, error) {
	source := Source{Origin: path}
	if dir, ok := pluginFolder(path); ok && len(keys) == 0 {
		return Folder(dir) // which leaves the module unread until it is needed
	}
	artifact, err := source.fromPath(ctx)
	if err == nil {
		_, err = keys.Verify(artifact)
	}
	if err != nil {
		return Package{}, source.explain(err)
	}
	return artifact.Package(source), nil
}

// pluginFolder returns the folder to read, unless path is some other kind of package.
func pluginFolder(path string) (string, bool) {
	info, err := os.Stat(path)
	switch dir, base := filepath.Dir(path), filepath.Base(path); {
	case err != nil:
		return path, true // Folder says what is wrong
	case info.IsDir():
		return path, exists(filepath.Join(path, ManifestFile)) || !exists(filepath.Join(path, oci.ImageLayoutFile))
	default:
		return dir, (base == ManifestFile || base == ModuleFile) && exists(filepath.Join(dir, ManifestFile))
	}
}

func (s Source) fromPath(ctx context.Context) (*Artifact, error) {
	if dir, ok := pluginFolder(s.Origin); ok {
		pkg, err := Folder(dir)
		if err != nil {
			return nil, err
		}
		return Pack(ctx, pkg)
	}
	switch info, err := os.Stat(s.Origin); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return s.fromLayout(ctx, folderLayout(s.Origin))
	case !isFile(info):
		return nil, fmt.Errorf("%s is not a regular file", s.Origin)
	case info.Size() > maxPackageBytes:
		return nil, tooLarge(s.Origin)
	}
	data, err := os.ReadFile(s.Origin)
	if err != nil {
		return nil, err
	}
	return s.fromFile(ctx, data)
}

// folderLayout counts the bytes that it reads, because a descriptor may lie about a file's size.
func folderLayout(dir string) layout {
	room := int64(maxPackageBytes)
	return func(name string) ([]byte, error) {
		data, err := readFile(dir, name, room)
		room -= int64(len(data))
		return data, err
	}
}
