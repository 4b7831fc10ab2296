package registry

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/opencontainers/go-digest"
	oci "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"
)

// Limits on an artifact's structure.
const (
	maxManifestBytes = 1 << 20
	maxLayers        = 64
	maxIndexDepth    = 3
)

// Artifact is a plugin as it travels: OCI content, all of which has matched
// its digests, with the signatures that were found beside it.
type Artifact struct {
	root  oci.Descriptor
	blobs map[digest.Digest][]byte

	source map[string][]byte // nil for a hyper-mcp module
	module []byte

	attachments []oci.Descriptor // the manifests that hold the signatures
	signatures  []signature
	unread      error // why some signatures may be missing
}

// Digest identifies the artifact, and is what cosign signs.
func (a *Artifact) Digest() string { return a.root.Digest.String() }

// Package returns the plugin, as one that was found at a source.
func (a *Artifact) Package(from Source) Package {
	pkg := Package{Folder: from.String(), Source: a.source}
	if pkg.HyperMCP() {
		pkg.Name = from.name()
	}
	if a.module != nil {
		pkg.Module = func() ([]byte, error) { return a.module, nil }
	}
	return pkg
}

// document is an OCI or Docker manifest, or an index of them.
type document struct {
	Manifests []oci.Descriptor `json:"manifests"`
	Config    *oci.Descriptor  `json:"config"`
	Layers    []oci.Descriptor `json:"layers"`
	Subject   *oci.Descriptor  `json:"subject"`
}

// puller fetches content up to a total size, and keeps what matches its digest.
type puller struct {
	from  content.Fetcher
	room  int64
	blobs map[digest.Digest][]byte
}

func newPuller(from content.Fetcher, room int64) *puller {
	return &puller{from, room, map[digest.Digest][]byte{}}
}

func (p *puller) blob(ctx context.Context, d oci.Descriptor) ([]byte, error) {
	if err := checkDigest(d.Digest.String()); err != nil {
		return nil, err
	}
	if d.Size < 0 || d.Size > p.room {
		return nil, tooLarge("the package")
	}
	p.room -= d.Size
	body, err := p.from.Fetch(ctx, d)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, d.Size+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) != d.Size || digest.FromBytes(data) != d.Digest {
		return nil, fmt.Errorf("it has been altered or damaged: the part %s does not match its digest", d.Digest)
	}
	p.blobs[d.Digest] = data
	return data, nil
}

func (p *puller) document(ctx context.Context, d oci.Descriptor) (doc document, err error) {
	if d.Size > maxManifestBytes {
		return doc, fmt.Errorf("its OCI manifest is over the limit of %d MiB", maxManifestBytes>>20)
	}
	data, err := p.blob(ctx, d)
	if err != nil {
		return doc, err
	}
	if err := json.Unmarshal(data, &doc); err != nil {
		return doc, fmt.Errorf("its OCI manifest cannot be read: %w", err)
	}
	if len(doc.Layers) > maxLayers {
		return doc, fmt.Errorf("it has more than %d layers", maxLayers)
	}
	return doc, nil
}

// parts fetches all that a manifest names, so that a copy of it is whole.
func (p *puller) parts(ctx context.Context, doc document) error {
	parts := slices.Clip(doc.Layers)
	if doc.Config != nil {
		parts = append(parts, *doc.Config)
	}
	for _, part := range parts {
		if _, err := p.blob(ctx, part); err != nil {
			return err
		}
	}
	return nil
}

// pull reads the artifact at root, with whatever signatures the attachments hold.
func pull(ctx context.Context, from content.Fetcher, root oci.Descriptor, attachments []oci.Descriptor) (*Artifact, error) {
	p := newPuller(from, maxPackageBytes-maxAttachments*maxAttachmentBytes)
	doc, err := p.document(ctx, root)
	for depth := 0; err == nil && len(doc.Manifests) > 0; depth++ {
		if depth == maxIndexDepth {
			return nil, fmt.Errorf("its indexes are nested more than %d deep", maxIndexDepth)
		}
		doc, err = p.document(ctx, forPlatform(doc.Manifests))
	}
	if err == nil {
		err = p.parts(ctx, doc)
	}
	if err != nil {
		return nil, err
	}
	a := &Artifact{root: oci.Descriptor{MediaType: root.MediaType, Digest: root.Digest, Size: root.Size}, blobs: p.blobs}
	if err := a.unpack(doc.Layers); err != nil {
		return nil, err
	}
	for _, attachment := range attachments[:min(len(attachments), maxAttachments)] {
		if err := a.attach(ctx, from, attachment); err != nil {
			a.unread = err
		}
	}
	return a, nil
}

// forPlatform picks from an index as hyper-mcp does. A module is the same on
// every platform, so any other will do but a builder's "unknown" attestation.
func forPlatform(manifests []oci.Descriptor) oci.Descriptor {
	rank := func(d oci.Descriptor) int {
		switch p := d.Platform; {
		case p != nil && p.OS == "linux" && p.Architecture == "amd64":
			return 0
		case p != nil && p.OS == "unknown":
			return 2
		}
		return 1
	}
	return slices.MinFunc(manifests, func(a, b oci.Descriptor) int { return rank(a) - rank(b) })
}

// checkDigest refuses what is not a SHA-256 digest as OCI writes it.
func checkDigest(written string) error {
	if d := digest.Digest(written); d.Validate() != nil || d.Algorithm() != digest.SHA256 {
		return errors.New("a digest is written as sha256: and 64 hexadecimal digits")
	}
	return nil
}
