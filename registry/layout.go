package registry

import (
	"archive/tar"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/opencontainers/go-digest"
	"github.com/opencontainers/image-spec/specs-go"
	oci "github.com/opencontainers/image-spec/specs-go/v1"
)

const maxListed = 256

var errNotPackage = errors.New("it is neither a WebAssembly module nor a package file, which `proviso plugin pack` writes")

// layout reads a file of an OCI image layout.
type layout func(name string) ([]byte, error)

// memory is the files of a layout.
type memory map[string][]byte

func (m memory) read(name string) ([]byte, error) {
	data, ok := m[name]
	if !ok {
		return nil, fmt.Errorf("it has been altered or damaged: %s is missing", name)
	}
	return data, nil
}

func blobPath(d digest.Digest) string { return "blobs/sha256/" + d.Encoded() }

// Fetch makes a layout a content.Fetcher.
func (l layout) Fetch(_ context.Context, d oci.Descriptor) (io.ReadCloser, error) {
	data, err := l(blobPath(d.Digest))
	return io.NopCloser(bytes.NewReader(data)), err
}

// WriteFile writes a package file: an OCI layout in a tar archive, with the signatures.
func (a *Artifact) WriteFile(w io.Writer) error {
	root := a.root
	root.Annotations = map[string]string{oci.AnnotationRefName: defaultTag}
	index := oci.Index{Versioned: specs.Versioned{SchemaVersion: 2}, Manifests: append([]oci.Descriptor{root}, a.attachments...)}
	files := memory{oci.ImageLayoutFile: mustJSON(oci.ImageLayout{Version: oci.ImageLayoutVersion}), oci.ImageIndexFile: mustJSON(index)}
	for d, data := range a.blobs {
		files[blobPath(d)] = data
	}
	return writeTar(w, files)
}

// fromFile reads a package file or a hyper-mcp module.
func (s Source) fromFile(ctx context.Context, data []byte) (*Artifact, error) {
	if begins(data, wasmMagic) {
		return Pack(ctx, Package{Module: func() ([]byte, error) { return data, nil }})
	}
	if !isTar(data) {
		return nil, errNotPackage
	}
	files, err := newUnpacker().files(data, func(name string, _ *tar.Header) (bool, error) {
		return name == oci.ImageIndexFile || strings.HasPrefix(name, "blobs/"), nil
	})
	if err != nil {
		return nil, err
	}
	if files[oci.ImageIndexFile] == nil {
		return nil, errNotPackage
	}
	return s.fromLayout(ctx, memory(files).read)
}

func (s Source) fromLayout(ctx context.Context, l layout) (*Artifact, error) {
	data, err := l(oci.ImageIndexFile)
	if err != nil {
		return nil, err
	}
	var index document
	if len(data) > maxManifestBytes || json.Unmarshal(data, &index) != nil || len(index.Manifests) > maxListed {
		return nil, fmt.Errorf("its %s is not an OCI index of at most %d manifests", oci.ImageIndexFile, maxListed)
	}
	var plugins, attachments []oci.Descriptor
	for _, d := range index.Manifests {
		if isAttachment(ctx, l, d) {
			attachments = append(attachments, d)
		} else {
			plugins = append(plugins, d)
		}
	}
	root, err := s.choose(plugins)
	if err != nil {
		return nil, err
	}
	return pull(ctx, l, root, attachments)
}

// choose picks the manifest with the source's digest or tag, or else the only one.
func (s Source) choose(listed []oci.Descriptor) (oci.Descriptor, error) {
	var tags []string
	var tagged []oci.Descriptor
	for _, d := range listed {
		tag := d.Annotations[oci.AnnotationRefName]
		if s.Digest != "" && d.Digest.String() == s.Digest || s.tag != "" && tag == s.tag {
			return d, nil
		}
		if tag != "" {
			tags, tagged = append(tags, tag), append(tagged, d)
		}
	}
	if len(tagged) > 0 {
		listed = tagged // some tools also list what an index holds
	}
	switch {
	case len(listed) == 0:
		return oci.Descriptor{}, errors.New("it holds no plugin")
	case s.tag != "" || slices.ContainsFunc(listed, func(d oci.Descriptor) bool { return d.Digest != listed[0].Digest }):
		return oci.Descriptor{}, fmt.Errorf("write :TAG after its path to choose among its tags, which are %.100q", tags)
	}
	return listed[0], nil
}
