package npm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// maxPackageBytes bounds what one tarball unpacks to.
const maxPackageBytes = 256 << 20

// Install puts the packages in place, all or none. npm only fetches them, from the
// user's own registry, so no script runs and no dependency comes that is not pinned.
func (s Set) Install(ctx context.Context) error {
	if s.Check() == nil {
		return nil
	}
	if s.Dir == "" {
		return errors.New("there is no cache folder to install into; set $HOME or $XDG_CACHE_HOME")
	}
	if _, err := exec.LookPath("npm"); err != nil {
		return errors.New("npm is not on the PATH; it comes with Node.js")
	}
	if err := os.MkdirAll(filepath.Dir(s.Dir), 0o700); err != nil {
		return err
	}
	staged, err := os.MkdirTemp(filepath.Dir(s.Dir), ".staged")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staged)
	for _, name := range slices.Sorted(maps.Keys(s.Pins)) {
		tarball, err := fetch(ctx, staged, name, s.Pins[name])
		if err == nil {
			err = unpack(tarball, filepath.Join(staged, "node_modules", name))
		}
		if err != nil {
			return fmt.Errorf("%s@%s: %w", name, s.Pins[name].Version, err)
		}
	}
	if s.Check() == nil { // another process was quicker
		return nil
	}
	return errors.Join(os.RemoveAll(s.Dir), os.Rename(staged, s.Dir))
}

func fetch(ctx context.Context, staged, name string, pin Pin) ([]byte, error) {
	dir, err := os.MkdirTemp(staged, "")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	// With the prefix, npm takes no .npmrc from a project above the folder.
	pack := exec.CommandContext(ctx, "npm", "pack", "--ignore-scripts", "--prefer-offline", "--loglevel=error", "--prefix", dir, name+"@"+pin.Version)
	pack.Dir = dir
	if output, err := pack.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("npm failed: %w\n%s", err, bytes.TrimSpace(output))
	}
	made, err := os.ReadDir(dir)
	if err != nil || len(made) != 1 {
		return nil, errors.New("npm did not leave one tarball")
	}
	tarball, err := os.ReadFile(filepath.Join(dir, made[0].Name()))
	if digest := sha512.Sum512(tarball); err == nil && "sha512-"+base64.StdEncoding.EncodeToString(digest[:]) != pin.Integrity {
		err = errors.New("the registry sent a tarball that does not have the pinned hash")
	}
	return tarball, err
}

// unpack writes the regular files, none of them executable, without the tarball's top folder.
func unpack(tarball []byte, dir string) error {
	unzipped, err := gzip.NewReader(bytes.NewReader(tarball))
	if err != nil {
		return err
	}
	for archive := tar.NewReader(io.LimitReader(unzipped, maxPackageBytes)); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		_, name, _ := strings.Cut(header.Name, "/")
		if header.Typeflag != tar.TypeReg || !filepath.IsLocal(name) {
			continue
		}
		path := filepath.Join(dir, name)
		data, err := io.ReadAll(io.LimitReader(archive, maxPackageBytes))
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			return err
		}
	}
}
