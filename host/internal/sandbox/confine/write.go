package confine

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// CheckWrite returns the clean form of name if it is granted and no link or file is in its way.
func (v View) CheckWrite(name string) (string, error) {
	return v.check(name, func(*os.Root, string) error { return nil })
}

// TryWrite is CheckWrite, and also makes and removes an empty file in the nearest folder that exists.
func (v View) TryWrite(name string) error {
	_, err := v.check(name, func(dir *os.Root, _ string) error {
		file, staged, err := stage(dir, rand.Text())
		if err != nil {
			return err
		}
		return errors.Join(file.Close(), dir.Remove(staged))
	})
	return err
}

func (v View) check(name string, use func(*os.Root, string) error) (string, error) {
	clean, err := v.admit(name)
	if err != nil {
		return "", err
	}
	return clean, describe(name, approach(v.dir, strings.Split(clean, "/"), false, use))
}

// Write puts a granted file in place, whole or not at all, and durably. It
// makes the folders on the way and follows no link.
func (v View) Write(name string, data []byte) error {
	clean, err := v.admit(name)
	if err != nil {
		return err
	}
	err = approach(v.dir, strings.Split(clean, "/"), true, func(dir *os.Root, base string) error {
		return put(dir, base, data, func(staged string) error { return dir.Rename(staged, base) })
	})
	return describe(name, err)
}

// approach opens the folders of a path and calls use with the last of them that exists.
func approach(dir *os.Root, names []string, create bool, use func(*os.Root, string) error) error {
	last := len(names) == 1
	if create && !last {
		if err := dir.Mkdir(names[0], 0o755); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	here, err := lookUp(dir, names[0])
	switch {
	case errors.Is(err, fs.ErrNotExist) && (last || !create), last && err == nil && here.isFile():
		return use(dir, names[0])
	case err != nil:
		return err
	case here.isLink():
		return errLink
	case last || !here.info.IsDir():
		return errSpecial
	}
	inner, err := here.openFolder()
	if err != nil {
		return err
	}
	defer inner.Close()
	return approach(inner, names[1:], create, use)
}

// stage makes a file that no wildcard matches. Its name follows from the purpose,
// so that repeating a write that was killed clears what it left.
func stage(dir *os.Root, purpose string) (*os.File, string, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	name := fmt.Sprintf(".proviso-%.12x", sha256.Sum256([]byte(purpose)))
	file, err := dir.OpenFile(name, flags, 0o644)
	if errors.Is(err, fs.ErrExist) {
		_ = dir.Remove(name)
		name += rand.Text() // if that writer is alive, it must fail rather than move this file
		file, err = dir.OpenFile(name, flags, 0o644)
	}
	return file, name, err
}

// put writes data durably to a staged file, which name moves to its place.
func put(dir *os.Root, purpose string, data []byte, name func(staged string) error) error {
	file, staged, err := stage(dir, purpose)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = name(staged)
	}
	if err != nil {
		return errors.Join(err, dir.Remove(staged))
	}
	if folder, err := dir.Open("."); err == nil {
		_ = folder.Sync() // not every system can sync a folder
		folder.Close()
	}
	return nil
}
