package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/proviso-mcp/proviso/host/internal/base/version"
	"github.com/proviso-mcp/proviso/host/internal/capability"
)

// Cache says where derived values outlive the process.
type Cache struct {
	Dir   string // empty for nowhere
	Owner string
	// Digest holds all that decides a value besides its document. It is read once the module runs.
	Digest hash.Hash
}

// cacheFile holds the values of one plugin for one root, a line each: a checksum, a key and JSON.
// Processes append to it without a lock. It costs only time if it is lost, so every failure is passed over.
type cacheFile struct {
	Cache
	path, salt string // empty until it is read
	room       int    // how many more bytes this process may add
}

// DropCache removes what any plugin has derived from the documents of a root, and kept under dir.
func DropCache(dir, root string) {
	names, _ := fs.Glob(os.DirFS(dir), cacheName("*", root))
	for _, name := range names {
		_ = os.Remove(filepath.Join(dir, name))
	}
}

func cacheName(owner, root string) string { return owner + "-" + hashOf([]byte(root)) }

// restore gives the documents their stored values, the first time that it is called.
func (f *cacheFile) restore(root string, documents []*document, into *model) {
	if f.Dir == "" || f.path != "" {
		return
	}
	f.path, f.salt, f.room = filepath.Join(f.Dir, cacheName(f.Owner, root)), string(f.Digest.Sum(nil)), maxCorpusBytes
	f.salt += version.Current().String() // another host may parse differently
	byKey := make(map[string]*document, len(documents))
	for _, d := range documents {
		byKey[f.key(d)] = d
	}
	data, _ := os.ReadFile(f.path)
	var live []byte
	damaged := false
	for line := range bytes.Lines(data) {
		sum, entry, _ := bytes.Cut(line, []byte(" "))
		key, value, _ := bytes.Cut(entry, []byte(" "))
		var stored derived
		if string(sum) != checksum(entry) {
			damaged = true // a line that was cut short would spoil the next one added
		} else if d := byKey[string(key)]; d != nil && into.derived[d] == nil && json.Unmarshal(value, &stored) == nil {
			into.set(d, &stored)
			live = append(live, line...)
		}
	}
	if damaged || len(data) > 2*len(live) {
		_ = os.WriteFile(f.path, live, 0o600)
	}
}

func (f *cacheFile) key(d *document) string { return hashOf([]byte(f.salt + d.Hash + d.Path)) }

func checksum(entry []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(entry)) }

func (f *cacheFile) add(documents []*document, from *model) {
	if f.path == "" || f.room < 0 || len(documents) == 0 || os.MkdirAll(f.Dir, 0o700) != nil {
		return
	}
	var lines []byte
	for _, d := range documents {
		value, _ := capability.Marshal(from.derived[d]) // it came as JSON
		entry := fmt.Appendf(nil, "%s %s\n", f.key(d), value)
		lines = fmt.Appendf(lines, "%s %s", checksum(entry), entry)
	}
	if file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
		_, _ = file.Write(lines)
		file.Close()
	}
	f.room -= len(lines)
}
