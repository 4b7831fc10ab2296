package registry

import (
	"archive/zip"
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/klauspost/compress/zstd"
	"github.com/opencontainers/go-digest"
)

//go:embed builtin.zip
var builtin []byte

// An archive is a zip file. Each module is a zstd frame of its own, so that a call unpacks only
// what it needs. Modules are much the same Go runtime, so the others take the first as their dictionary.
const (
	indexFile = "index.json"
	window    = 16 << 20 // reaches from the end of a module into the dictionary
)

type index struct {
	SourceHash string  `json:"sourceHash"`
	Plugins    []entry `json:"plugins"`
}

type entry struct {
	Name   string `json:"name"`
	Digest string `json:"digest,omitempty"` // of its module, if it has one
	// Base names the plugin whose module is the dictionary of this one's.
	Base string `json:"base,omitempty"`
}

func manifestFile(plugin string) string { return "manifests/" + plugin + ".json" }
func moduleFile(plugin string) string   { return "modules/" + plugin + ".zst" }

// Layout is raised when Write changes, so that an archive in the old layout counts as out of date.
const Layout = 1

// Archive holds the built-in plugins, and other files that the program carries.
type Archive struct {
	fs.FS
	index index
}

// Builtin opens the archive that was compiled into the program.
func Builtin() (*Archive, error) { return Open(builtin) }

// Open reads an archive that Write made.
func Open(data []byte) (*Archive, error) {
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("the archive of built-in plugins: %w", err)
	}
	archive := &Archive{FS: files}
	if data, err = fs.ReadFile(files, indexFile); err != nil {
		return nil, err
	}
	return archive, json.Unmarshal(data, &archive.index)
}

// SourceHash identifies the source that the archive was built from.
func (a *Archive) SourceHash() string { return a.index.SourceHash }

// Packages returns the built-in plugins, by name.
func (a *Archive) Packages() ([]Package, error) {
	var packages []Package
	for _, e := range a.index.Plugins {
		manifest, err := fs.ReadFile(a, manifestFile(e.Name))
		if err != nil {
			return nil, err
		}
		pkg := Package{Manifest: manifest, ModuleDigest: e.Digest, builtin: true}
		if e.Digest != "" {
			pkg.Module = func() ([]byte, error) { return a.module(e) }
		}
		packages = append(packages, pkg)
	}
	return packages, nil
}

func (a *Archive) module(e entry) ([]byte, error) {
	options := []zstd.DOption{zstd.WithDecoderConcurrency(1)}
	if e.Base != "" {
		base, err := a.module(entry{Name: e.Base})
		if err != nil {
			return nil, err
		}
		options = append(options, zstd.WithDecoderDictRaw(0, base))
	}
	decoder, err := zstd.NewReader(nil, options...)
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	frame, err := fs.ReadFile(a, moduleFile(e.Name))
	if err != nil {
		return nil, err
	}
	return decoder.DecodeAll(frame, nil)
}

// Contents is what goes into an archive. Manifests and Modules are by plugin, Files by path.
type Contents struct {
	SourceHash string
	Manifests  map[string][]byte
	Modules    map[string][]byte
	Files      map[string][]byte
}

// Write makes an archive. The same contents give the same bytes.
func Write(w io.Writer, c Contents) error { return writeArchive(w, c, zstd.SpeedBestCompression) }

// WriteFast makes a larger archive in a fraction of the time.
func WriteFast(w io.Writer, c Contents) error { return writeArchive(w, c, zstd.SpeedFastest) }

func writeArchive(w io.Writer, c Contents, level zstd.EncoderLevel) error {
	files, idx := map[string][]byte{}, index{SourceHash: c.SourceHash}
	maps.Copy(files, c.Files)
	var base string
	var err error
	for _, name := range slices.Sorted(maps.Keys(c.Manifests)) {
		e := entry{Name: name}
		if module := c.Modules[name]; module != nil {
			e.Digest, e.Base, base = digest.FromBytes(module).String(), base, cmp.Or(base, name)
			if files[moduleFile(name)], err = compress(module, c.Modules[e.Base], level); err != nil {
				return err
			}
		}
		idx.Plugins, files[manifestFile(name)] = append(idx.Plugins, e), c.Manifests[name]
	}
	if files[indexFile], err = json.Marshal(idx); err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if path.Ext(name) == ".zst" {
			header.Method = zip.Store
		}
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(files[name])
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func compress(module, dictionary []byte, level zstd.EncoderLevel) ([]byte, error) {
	options := []zstd.EOption{zstd.WithWindowSize(window), zstd.WithEncoderLevel(level), zstd.WithEncoderConcurrency(1)}
	if dictionary != nil {
		options = append(options, zstd.WithEncoderDictRaw(0, dictionary))
	}
	encoder, err := zstd.NewWriter(nil, options...)
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(module, nil), nil
}
