package confine

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

const maxLinks = 8

var (
	errLink    = errors.New("goes through a link that leaves the files granted to this plugin")
	errSwapped = errors.New("was replaced while it was being opened")
	errExists  = errors.New("exists already")
	errSpecial = errors.New("is not a regular file")
)

// place is a name in an open folder, as it was seen a moment ago.
type place struct {
	dir  *os.Root
	name string
	info fs.FileInfo
}

// visit finds a granted path and calls use with its place. A link on the way
// is followed only if the path that it leads to is granted too.
func (v View) visit(name string, use func(place) error) error {
	current, err := v.admit(name)
	if err != nil {
		return err
	}
	for range maxLinks {
		target, err := descend(v.dir, ".", strings.Split(current, "/"), use)
		if err != nil {
			return describe(name, err)
		}
		if target == "" {
			return nil
		}
		if current, err = v.admit(target); err != nil {
			break
		}
	}
	return describe(name, errLink)
}

// descend opens names one by one below dir, whose path is at. If it meets a
// link it stops, and returns the path that the whole then stands for.
func descend(dir *os.Root, at string, names []string, use func(place) error) (string, error) {
	here, err := lookUp(dir, names[0])
	if err != nil {
		return "", err
	}
	if here.isLink() {
		target, err := dir.Readlink(names[0])
		if err != nil {
			return "", errSwapped
		}
		if filepath.IsAbs(target) {
			return "", errLink
		}
		return path.Join(at, filepath.ToSlash(target), path.Join(names[1:]...)), nil
	}
	if len(names) == 1 {
		return "", use(here)
	}
	inner, err := here.openFolder()
	if err != nil {
		return "", err
	}
	defer inner.Close()
	return descend(inner, path.Join(at, names[0]), names[1:], use)
}

func (p place) openFolder() (*os.Root, error) {
	if !p.info.IsDir() {
		return nil, syscall.ENOTDIR
	}
	dir, err := p.dir.OpenRoot(p.name)
	if err != nil {
		return nil, swappedUnlessPlain(err)
	}
	if opened, err := dir.Stat("."); err != nil || !os.SameFile(opened, p.info) {
		dir.Close()
		return nil, errSwapped
	}
	return dir, nil
}

func (p place) openFile() (*os.File, fs.FileInfo, error) {
	if !p.isFile() {
		return nil, nil, errSpecial
	}
	// Without O_NONBLOCK, a pipe swapped in just now would block for ever.
	file, err := p.dir.OpenFile(p.name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, swappedUnlessPlain(err)
	}
	opened, err := file.Stat()
	if err != nil || !os.SameFile(opened, p.info) || !IsFile(opened.Mode()) {
		file.Close()
		return nil, nil, errSwapped
	}
	return file, opened, nil
}

// swappedUnlessPlain reads os.Root's own refusal, which has no exported
// value, as what it means here: a link took the name's place.
func swappedUnlessPlain(err error) error {
	if _, ok := errors.AsType[syscall.Errno](err); ok {
		return err
	}
	return errSwapped
}
