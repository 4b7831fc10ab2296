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

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// Veil is a set of files that are private to their owners. Unlike an exclusion it grows while a root is
// open, and covers a copy of a file under any name, even an edited one.
// A Veil must not be changed once it is in use.
type Veil struct {
	root     string            // folded, with a final slash
	folders  map[string]string // owners, by folded path
	names    map[string]string // owners, by NameDigest
	contents map[string]string // owners, by ContentDigest
	owners   []string          // of those contents, each once

	originals originals
	verdicts  *lru.Cache[viewed, verdict]
}

// viewed is a file as one viewer finds it.
type viewed struct{ viewer, dir, name string }

type verdict struct {
	stamp  Stamp
	veiled bool
}

const maxVerdicts = 1 << 16

// NewVeil returns an empty veil for paths under a root.
func NewVeil(root string) *Veil {
	verdicts, _ := lru.New[viewed, verdict](maxVerdicts) // it fails only for a size under 1
	return &Veil{
		root: foldedDir(root), folders: map[string]string{}, names: map[string]string{}, contents: map[string]string{},
		verdicts: verdicts,
	}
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

// AddFile covers a path, and every file with the same content, or much of it.
func (v *Veil) AddFile(owner, nameDigest, contentDigest string, sketch Sketch) {
	v.names[nameDigest] = cmp.Or(v.names[nameDigest], owner)
	if contentDigest == "" || v.contents[contentDigest] != "" {
		return
	}
	v.contents[contentDigest], v.originals.all = owner, append(v.originals.all, original{owner, sketch})
	if !slices.Contains(v.owners, owner) {
		v.owners = append(v.owners, owner)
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

// contentVeil returns the current veil, or nil if it has no content that is another's.
func (v viewer) contentVeil() *Veil {
	if veil := v.current(); veil != nil && slices.ContainsFunc(veil.owners, v.isOthers) {
		return veil
	}
	return nil
}

// VeilsData reports whether some bytes are a copy of another's private file, edited or not.
func (v View) VeilsData(data []byte) bool {
	veil := v.viewer.contentVeil()
	return veil != nil && veil.covers(data, v.viewer)
}

func (v *Veil) covers(data []byte, from viewer) bool {
	if owner := v.contents[ContentDigest(data)]; owner != "" {
		return from.isOthers(owner)
	}
	return v.originals.copiedIn(data, from)
}

// veilsFile is VeilsData for a walk, which reads a file again only if it or the veil has changed.
func (v viewer) veilsFile(name string, file place) bool {
	veil := v.contentVeil()
	if veil == nil || file.info.Size() > maxSketchedBytes {
		return false
	}
	key := viewed{v.name, v.dir, name}
	last, _ := veil.verdicts.Get(key)
	if !last.stamp.Current(file.info) {
		last.stamp = stampOf(file.info)
		last.veiled = veil.covers(file.content(), v)
		veil.verdicts.Add(key, last)
	}
	return last.veiled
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
