package confine

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// Create makes granted files that do not exist yet. If one cannot be made, it
// takes back the others, and the folders that it made for them.
func (v View) Create(files map[string][]byte) error {
	var made []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		clean, err := v.admit(name)
		if err == nil {
			made = append(made, v.missingFolders(clean)...)
			err = describe(name, approach(v.dir, strings.Split(clean, "/"), true, func(dir *os.Root, base string) error {
				return put(dir, rand.Text(), files[name], func(staged string) error { return claim(dir, staged, base) })
			}))
		}
		if err != nil {
			for _, name := range slices.Backward(made) {
				_ = v.dir.Remove(name) // the first error is the one to report
			}
			return err
		}
		made = append(made, clean)
	}
	return nil
}

// claim gives a staged file a name that nothing has.
func claim(dir *os.Root, staged, name string) error {
	if dir.Link(staged, name) == nil {
		return dir.Remove(staged)
	}
	if _, err := dir.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
		return errExists
	}
	return dir.Rename(staged, name) // the file system has no hard links
}

// missingFolders returns those on the way to a file, outermost first.
func (v View) missingFolders(name string) []string {
	folder := path.Dir(name)
	if _, err := v.dir.Lstat(folder); folder == "." || !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return append(v.missingFolders(folder), folder)
}
