package confine

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// Veil is a set of files that are private to their owners. Unlike an exclusion it grows while a root is
// open, and covers a copy of a file under any name. A Veil must not be changed once it is in use.
type Veil struct {
	root     string            // folded, with a final slash
	folders  map[string]string // owners, by folded path
	names    map[string]string // owners, by NameDigest
	contents map[string]string // owners, by ContentDigest
	sizes    []int64           // of those contents, in order
}

// NewVeil returns an empty veil for paths under a root.
func NewVeil(root string) *Veil {
	return &Veil{root: foldedDir(root), folders: map[string]string{}, names: map[string]string{}, contents: map[string]string{}}
}

func foldedDir(dir string) string {
	dir, _ = filepath.Abs(dir) // it fails only if the working folder is gone
	return strings.TrimSuffix(fold(filepath.ToSlash(resolved(dir))), "/") + "/"
}

// NameDigest stands for a path under the root, which may hold a person's name.
func NameDigest(name string) string { return digest([]byte(fold(path.Clean(name)))) }

// ContentDigest stands for a file's content, whatever its line ends, spacing and byte order mark. It is empty for a blank file.
func ContentDigest(data []byte) string {
	visible := slices.DeleteFunc(slices.Clone(text.StripMark(data)), func(b byte) bool { return b <= ' ' })
	if len(visible) == 0 {
		return ""
	}
	return digest(visible)
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// AddFolder covers all that is in a folder. Here and in AddFile, the first owner stays.
func (v *Veil) AddFolder(owner, folder string) {
	folder = fold(path.Clean(folder))
	v.folders[folder] = cmp.Or(v.folders[folder], owner)
}

// AddFile covers a path, and every file with the same content.
func (v *Veil) AddFile(owner, nameDigest string, size int64, contentDigest string) {
	v.names[nameDigest] = cmp.Or(v.names[nameDigest], owner)
	if contentDigest == "" {
		return
	}
	v.contents[contentDigest] = cmp.Or(v.contents[contentDigest], owner)
	if i, found := slices.BinarySearch(v.sizes, size); !found {
		v.sizes = slices.Insert(v.sizes, i, size)
	}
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
	return len(veil.names) > 0 && v.isOthers(veil.names[digest([]byte(name))])
}

// veilsData reports whether some bytes are a copy of another's file.
func (v viewer) veilsData(data []byte) bool {
	veil := v.current()
	return veil != nil && len(veil.contents) > 0 && v.isOthers(veil.contents[ContentDigest(data)])
}

// veilsContent is veilsData for a walk, which calls read only for a file within about a tenth of the size of one.
func (v viewer) veilsContent(size int64, read func() []byte) bool {
	veil := v.current()
	if veil == nil {
		return false
	}
	slack := size/10 + 8
	i, _ := slices.BinarySearch(veil.sizes, size-slack)
	return i < len(veil.sizes) && veil.sizes[i] <= size+slack && v.veilsData(read())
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
