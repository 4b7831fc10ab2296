package confine

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"path"
	"path/filepath"
	"strings"
)

// Veil is a set of files that are private to their owners. Unlike an exclusion it grows while a root is
// open, and covers a copy of a file under any name. A Veil must not be changed once it is in use.
type Veil struct {
	root     string                      // folded, with a final slash
	folders  map[string]string           // owners, by folded path
	names    map[string]string           // owners, by NameDigest
	contents map[int64]map[string]string // owners, by size and then by ContentDigest
}

// NewVeil returns an empty veil for paths under a root.
func NewVeil(root string) *Veil {
	return &Veil{foldedDir(root), map[string]string{}, map[string]string{}, map[int64]map[string]string{}}
}

func foldedDir(dir string) string {
	dir, _ = filepath.Abs(dir) // it fails only if the working folder is gone
	return strings.TrimSuffix(fold(filepath.ToSlash(resolved(dir))), "/") + "/"
}

// NameDigest stands for a path under the root, which may hold a person's name.
func NameDigest(name string) string { return ContentDigest([]byte(fold(path.Clean(name)))) }

// ContentDigest stands for a file's bytes.
func ContentDigest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// AddFolder covers all that is in a folder. Here and in AddFile, the first owner stays.
func (v *Veil) AddFolder(owner, folder string) {
	folder = fold(path.Clean(folder))
	v.folders[folder] = cmp.Or(v.folders[folder], owner)
}

// AddFile covers a path, and every file with the same content unless that is empty.
func (v *Veil) AddFile(owner, nameDigest string, size int64, contentDigest string) {
	v.names[nameDigest] = cmp.Or(v.names[nameDigest], owner)
	if size == 0 {
		return
	}
	if v.contents[size] == nil {
		v.contents[size] = map[string]string{}
	}
	v.contents[size][contentDigest] = cmp.Or(v.contents[size][contentDigest], owner)
}

// viewer is whom a root is opened for. The zero viewer is the host, from which nothing is veiled.
type viewer struct {
	name string
	dir  string // of its root, as foldedDir gives it
	veil func() *Veil
}

// For returns the root as one viewer sees it: without what the current veil keeps for other owners.
// It is closed with r.
func (r *Root) For(name string, current func() *Veil) *Root {
	seen := *r
	seen.viewer = viewer{name, foldedDir(r.Dir()), current}
	return &seen
}

// Unveiled returns the view with other owners' files in it.
func (v View) Unveiled() View {
	v.viewer = viewer{}
	return v
}

func (v viewer) current() *Veil {
	if v.veil == nil {
		return nil
	}
	return v.veil()
}

func (v viewer) isOthers(owner string) bool { return owner != "" && owner != v.name }

// veilsName reports whether a clean path is another's, whatever stands there.
func (v viewer) veilsName(name string) bool {
	veil := v.current()
	if veil == nil {
		return false
	}
	name, inside := strings.CutPrefix(v.dir+fold(name), veil.root)
	if !inside {
		return false
	}
	for folder, owner := range veil.folders {
		if rest, ok := strings.CutPrefix(name, folder); ok && (rest == "" || rest[0] == '/') && v.isOthers(owner) {
			return true
		}
	}
	return len(veil.names) > 0 && v.isOthers(veil.names[ContentDigest([]byte(name))])
}

// veilsContent reports whether a file is a copy of another's. It calls read only if the size is that of one.
func (v viewer) veilsContent(size int64, read func() []byte) bool {
	veil := v.current()
	return veil != nil && veil.contents[size] != nil && v.isOthers(veil.contents[size][ContentDigest(read())])
}

// content returns a file's bytes, or as many as can be read.
func (p place) content() []byte {
	file, _, err := p.openFile()
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, p.info.Size()))
	return data
}

var errVeiled = errors.New("is private to another plugin")
