package private

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

const maxFileBytes = 256 << 20

// noContent stands in the file for the digest and the sketch of what is missing or blank. It matches nothing.
const noContent = "-"

// entry is one line of the file. It has only digests, since a path may hold a person's name.
type entry struct {
	owner, name string
	size        int64
	sketch      string
	content     string
}

// listFile is the list on disk. Processes only append to it, so they need no lock, and a line that a crash tore is passed over.
type listFile struct {
	dir     string
	read    fs.FileInfo // as it was when it was last read; nil if there was none
	entries []entry
	byName  map[string][]entry
}

func (f *listFile) reload() (changed bool, _ error) {
	info, err := os.Lstat(filepath.Join(f.dir, FileName))
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		changed = f.read != nil
		*f = listFile{dir: f.dir}
		return changed, nil
	case err != nil:
		return false, err
	case f.read != nil && os.SameFile(f.read, info) && f.read.Size() == info.Size():
		return false, nil
	}
	dir, err := confine.Open(f.dir)
	if err != nil {
		return false, err
	}
	defer dir.Close()
	data, _, err := dir.View(confine.Grant{Include: []string{FileName}}).Read(FileName, maxFileBytes)
	if err != nil {
		return false, err
	}
	*f = listFile{dir: f.dir, read: info, byName: map[string][]entry{}}
	for line := range strings.Lines(string(data)) {
		if fields := strings.Fields(line); len(fields) == 5 {
			size, _ := strconv.ParseInt(fields[2], 10, 64)
			e := entry{fields[0], fields[1], size, fields[3], fields[4]}
			f.entries, f.byName[e.name] = append(f.entries, e), append(f.byName[e.name], e)
		}
	}
	return true, nil
}

// covers reports whether a file is listed, and surely has not changed since.
func (f *listFile) covers(name string, file fs.FileInfo) bool {
	return slices.ContainsFunc(f.byName[name], func(e entry) bool { return e.size == file.Size() && file.ModTime().Before(f.read.ModTime()) })
}

func (f *listFile) append(entries []entry) error {
	if len(entries) == 0 {
		return nil
	}
	lines := []byte("\n") // which ends a torn line
	for _, e := range entries {
		lines = fmt.Appendln(lines, e.owner, e.name, e.size, e.sketch, e.content)
	}
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return err
	}
	dir, err := os.OpenRoot(f.dir)
	if err != nil {
		return err
	}
	defer dir.Close()
	file, err := dir.OpenFile(FileName, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(lines)
	return errors.Join(err, file.Sync(), file.Close())
}
