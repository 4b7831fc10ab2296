package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestADamagedCacheCostsOnlyTime(t *testing.T) {
	cache, binary := filepath.Join(t.TempDir(), "compiled"), module(zero, "")
	var sizes []int64
	for range 2 {
		if err := run(t, open(t, binary, cache), "run", time.Hour); err != nil {
			t.Fatal(err, errors.Unwrap(err))
		}
		_ = filepath.Walk(cache, func(path string, info fs.FileInfo, _ error) error {
			if info.Mode().Perm()&0o077 != 0 && filepath.Separator == '/' {
				t.Errorf("%s is not private", path)
			}
			if info.IsDir() {
				return nil
			}
			sizes = append(sizes, info.Size())
			return os.Truncate(path, info.Size()/2)
		})
	}
	if half := len(sizes) / 2; half == 0 || !slices.Equal(sizes[:half], sizes[half:]) {
		t.Errorf("the cache was not made whole again: sizes %v", sizes)
	}
}

func TestAWrongAddressInTheCacheIsNotJumpedTo(t *testing.T) {
	cache, binary := t.TempDir(), module(zero, "")
	for range 2 {
		if err := run(t, open(t, binary, cache), "run", time.Hour); err != nil {
			t.Fatal(err, errors.Unwrap(err))
		}
		entries, _ := filepath.Glob(filepath.Join(cache, "*"))
		for _, file := range codeFiles(entries[0]) { // the module's and the kernel's
			code, err := os.ReadFile(file)
			const magic = len("WAZEVO")
			code[magic+1+int(code[magic])+4]++ // past wazero's version and a count, the first function's offset
			if err = errors.Join(err, os.WriteFile(file, code, 0o600)); err != nil {
				t.Fatal(err)
			}
		}
	}
}
