package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/registry"
)

// KeysVariable lists files of public keys, as PATH lists folders, to trust in place of the user's own. "none" is no policy.
const KeysVariable = "PROVISO_TRUSTED_KEYS"

const (
	keyEnding   = ".pub"
	maxKeyBytes = 64 << 10
)

func keysFolder() (string, error) { return userFile(os.UserConfigDir, "trusted-keys") }

// TrustedKeys returns the trust policy. A key that cannot be read is an error, and never a weaker policy.
func TrustedKeys() (keys registry.Keys, err error) {
	var files []string
	switch listed := os.Getenv(KeysVariable); listed {
	case "none":
	case "":
		files, err = ownKeyFiles()
	default:
		files = filepath.SplitList(listed)
	}
	for _, file := range files {
		key, problem := readKey(file)
		keys, err = append(keys, key), errors.Join(err, problem)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the trusted keys: %w", err)
	}
	return keys, nil
}

func ownKeyFiles() (files []string, err error) {
	dir, homeless := keysFolder()
	entries, err := os.ReadDir(dir)
	if homeless != nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files, err
}

func keyName(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

func readKey(name string) (key registry.Key, err error) {
	file, err := os.Open(name)
	if err != nil {
		return key, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxKeyBytes))
	if err != nil {
		return key, err
	}
	if key, err = registry.ParseKey(keyName(name), string(text.StripMark(data))); err != nil {
		return key, fmt.Errorf("%s: %w", name, err)
	}
	return key, nil
}

// Trust adds the key in a file to the user's own, under a name or else the file's.
func Trust(file, name string) error {
	key, err := readKey(file)
	if err != nil {
		return err
	}
	if name == "" {
		name = key.Name
	}
	if strings.ContainsAny(name, `/\`) || strings.HasPrefix(name+".", ".") {
		return fmt.Errorf("%q cannot name a key; pass --name with a word", name)
	}
	dir, err := keysFolder()
	if err != nil {
		return err
	}
	kept := filepath.Join(dir, name+keyEnding)
	if other, err := readKey(kept); err == nil && other.Fingerprint() != key.Fingerprint() {
		return fmt.Errorf("another trusted key is named %s; pass --name, or remove that one first", name)
	}
	return replace(kept, key.PEM())
}

// Distrust removes one of the user's own keys.
func Distrust(name string) error {
	files, err := ownKeyFiles()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(files, func(file string) bool { return keyName(file) == name })
	if i < 0 {
		return fmt.Errorf("no trusted key is named %q; `proviso plugin trust` lists them", name)
	}
	return os.Remove(files[i])
}
