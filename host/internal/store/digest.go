package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/atomicfile"
)

// digestSuffix ends the name of the file that holds a backup's digest, as sha256sum writes it.
// SQLite has no checksums, so nothing else shows a changed letter. Serving the store removes it.
const digestSuffix = ".sha256"

// writeDigest needs the database to be closed. It leaves no digest of one that a server has opened meanwhile.
func (f *folder) writeDigest() error {
	sum, err := hashFile(f.file())
	if err != nil {
		return err
	}
	if err := atomicfile.Write(f.file()+digestSuffix, []byte(sum+"  "+FileName+"\n")); err != nil {
		return err
	}
	if _, err := os.Lstat(f.file() + "-wal"); err == nil {
		return os.Remove(f.file() + digestSuffix)
	}
	return nil
}

// checkDigest reports whether the database has a digest, and returns damage unless it matches.
// It must come before the database is opened, since closing a file drops this process's locks on it.
func (f *folder) checkDigest() (has bool, err error) {
	written, err := os.ReadFile(f.file() + digestSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	sum, err := hashFile(f.file())
	if errors.Is(err, fs.ErrNotExist) {
		return true, damage(FileName + " is missing")
	} else if err != nil {
		return true, err
	}
	log, err := os.Lstat(f.file() + "-wal")
	if !strings.HasPrefix(string(written), sum) || err == nil && log.Size() > 0 {
		return true, damage(FileName + " no longer matches its digest in " + FileName + digestSuffix)
	}
	return true, nil
}

func hashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	return fmt.Sprintf("%x", digest.Sum(nil)), err
}
