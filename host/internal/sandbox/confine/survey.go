package confine

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"syscall"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

const maxSurveyed = 32

// Survey describes many paths of a view, opening a folder once for all that are in it.
// It is for one request, and must be closed.
type Survey struct {
	view    View
	folders map[string]opening // by path
}

type opening struct {
	dir *os.Root
	err error
}

// Survey starts one.
func (v View) Survey() *Survey { return &Survey{v, map[string]opening{}} }

// Stat describes a granted file or folder. It returns nil, and no error, if nothing stands there.
func (s *Survey) Stat(name string) (fs.FileInfo, error) {
	clean, err := s.view.admit(name)
	if err != nil {
		return nil, err
	}
	if len(s.folders) > maxSurveyed {
		s.Close()
	}
	found, err := s.find(clean)
	if errors.Is(err, errLink) {
		found.info, err = s.view.Stat(name) // which knows when to follow one
	}
	switch {
	case err == nil:
		return found.info, nil
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), fault.Is(err, fault.NotFound):
		return nil, nil
	}
	return nil, describe(name, err)
}

// find fails with errLink at any link.
func (s *Survey) find(name string) (place, error) {
	dir, err := s.folder(path.Dir(name))
	if err != nil {
		return place{}, err
	}
	found, err := lookUp(dir, path.Base(name))
	if err == nil && found.isLink() {
		err = errLink
	}
	return found, err
}

func (s *Survey) folder(name string) (*os.Root, error) {
	if name == "." {
		return s.view.dir, nil
	}
	opened, known := s.folders[name]
	if !known {
		var found place
		if found, opened.err = s.find(name); opened.err == nil {
			opened.dir, opened.err = found.openFolder()
		}
		s.folders[name] = opened
	}
	return opened.dir, opened.err
}

// Close releases the folders that are open.
func (s *Survey) Close() {
	for _, opened := range s.folders {
		if opened.dir != nil {
			opened.dir.Close()
		}
	}
	clear(s.folders)
}
