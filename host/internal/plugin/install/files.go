package install

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/registry"
)

const maxLockBytes = 1 << 20

// userFile returns a path in Proviso's part of one of the user's folders.
func userFile(folder func() (string, error), names ...string) (string, error) {
	dir, err := folder()
	return filepath.Join(dir, "proviso", filepath.Join(names...)), err
}

func hashed(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) }

// within lets use reach one file and nothing else, so a link in its place is refused.
func within(file string, use func(view confine.View, name string) error) error {
	dir, err := confine.Open(filepath.Dir(file))
	if err != nil {
		return err
	}
	defer dir.Close()
	name := filepath.Base(file)
	return use(dir.View(confine.Grant{Include: []string{confine.Literal(name)}}), name)
}

// replace writes a file whole or not at all. Folders that it makes are private.
func replace(file string, data []byte) error {
	err := os.MkdirAll(filepath.Dir(file), 0o700)
	if err == nil {
		err = within(file, func(view confine.View, name string) error { return view.Write(name, data) })
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", file, err)
	}
	return nil
}

// readLock returns an empty lock if there is no file.
func readLock(file string) (lock registry.Lock, err error) {
	err = within(file, func(view confine.View, name string) error {
		data, _, err := view.Read(name, maxLockBytes)
		if err != nil {
			return err
		}
		source, err := text.Decode(data)
		if err == nil {
			lock, err = registry.ParseLock(source)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) || fault.Is(err, fault.NotFound) {
		return registry.Lock{}, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return lock, nil
}

// writeLock refuses to write what could not be read again.
func writeLock(file string, lock registry.Lock) error {
	data, err := lock.Encode()
	if err == nil && len(data) > maxLockBytes {
		err = fmt.Errorf("it would be over the limit of %d MiB", maxLockBytes>>20)
	}
	if err == nil {
		_, err = registry.ParseLock(string(data))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return replace(file, data)
}
