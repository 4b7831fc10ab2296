package configedit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

const maxFileMiB = 32

// File is a file as it was when it was read.
type File struct {
	// Path has no links in it, so writing there leaves them in place.
	Path string
	// Data is nil if the file does not exist.
	Data []byte
	mode fs.FileMode
}

// Read reads a file that need not exist yet.
func Read(name string) (File, error) {
	path, err := resolve(name)
	if err != nil {
		return File{}, err
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return File{Path: path, mode: 0o600}, nil // such files come to hold keys
	case err != nil:
		return File{}, err
	case !confine.IsFile(info.Mode()):
		return File{}, errors.New("it is not a regular file")
	case info.Size() > maxFileMiB<<20:
		return File{}, fmt.Errorf("it is larger than %d MiB", maxFileMiB)
	}
	data, err := os.ReadFile(path)
	return File{path, data, info.Mode().Perm()}, err
}

// resolve follows the links in as much of a path as exists.
func resolve(name string) (string, error) {
	path, err := filepath.EvalSymlinks(name)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(name) == name {
		return path, err
	}
	if _, err := os.Lstat(name); err == nil {
		return "", fmt.Errorf("%s is a link to nothing", name)
	}
	parent, err := resolve(filepath.Dir(name))
	return filepath.Join(parent, filepath.Base(name)), err
}

// Write replaces the file in one step, with the same permissions, unless it has changed since it was read.
func (f File) Write(text string) error {
	if f.mode&0o200 == 0 {
		return errors.New("it is read-only")
	}
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(f.Path), ".proviso-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(text)
	if err := errors.Join(err, draft.Chmod(f.mode), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if now, err := Read(f.Path); err != nil || !bytes.Equal(now.Data, f.Data) {
		return errors.New("another program has just written to it")
	}
	return os.Rename(draft.Name(), f.Path)
}
