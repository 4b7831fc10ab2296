package registry

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	oci "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"
)

// Limits on what is attached to an artifact.
const (
	maxAttachments     = 32
	maxAttachmentBytes = 256 << 10
	maxSignatures      = 256
)

// Cosign 2 signs a "simple signing" document. Cosign 3 signs an in-toto
// statement, in a DSSE envelope, in a Sigstore bundle.
const (
	simpleType       = "application/vnd.dev.cosign.simplesigning.v1+json"
	simpleAnnotation = "dev.cosignproject.cosign/signature"
	simplePurpose    = "cosign container image signature"

	bundleTypes   = "application/vnd.dev.sigstore.bundle"
	statementType = "application/vnd.in-toto+json"
	bundlePurpose = "https://sigstore.dev/cosign/sign/v1"
)

// signature is unverified. Its message vouches for the artifact that holds it.
type signature struct{ message, value []byte }

func holdsSignature(layer oci.Descriptor) bool {
	return layer.MediaType == simpleType || strings.HasPrefix(layer.MediaType, bundleTypes)
}

// isAttachment reports whether a manifest is about another.
func isAttachment(ctx context.Context, from content.Fetcher, d oci.Descriptor) bool {
	doc, _ := newPuller(from, maxAttachmentBytes).document(ctx, d) // pull reports it, if it matters
	return doc.Subject != nil || slices.ContainsFunc(doc.Layers, holdsSignature) || strings.HasPrefix(d.Annotations[oci.AnnotationRefName], "sha256-")
}

// attach keeps a manifest if it holds signatures of this artifact.
func (a *Artifact) attach(ctx context.Context, from content.Fetcher, d oci.Descriptor) error {
	p := newPuller(from, maxAttachmentBytes)
	doc, err := p.document(ctx, d)
	if err != nil || !slices.ContainsFunc(doc.Layers, holdsSignature) {
		return err
	}
	if err := p.parts(ctx, doc); err != nil {
		return err
	}
	var found []signature
	for _, layer := range doc.Layers {
		if layer.MediaType == simpleType {
			found = append(found, a.simpleSignatures(p.blobs[layer.Digest], layer.Annotations[simpleAnnotation])...)
		} else if holdsSignature(layer) {
			found = append(found, a.bundledSignatures(p.blobs[layer.Digest])...)
		}
	}
	if len(found) == 0 || len(a.signatures)+len(found) > maxSignatures {
		return nil
	}
	listed := oci.Descriptor{MediaType: d.MediaType, Digest: d.Digest, Size: d.Size}
	if tag := d.Annotations[oci.AnnotationRefName]; tag == signatureTag(a.root) {
		listed.Annotations = map[string]string{oci.AnnotationRefName: tag}
	}
	a.attachments, a.signatures = append(a.attachments, listed), append(a.signatures, found...)
	maps.Copy(a.blobs, p.blobs)
	return nil
}

func signatureTag(signed oci.Descriptor) string { return "sha256-" + signed.Digest.Encoded() + ".sig" }

func (a *Artifact) simpleSignatures(message []byte, encoded string) []signature {
	var payload struct {
		Critical struct {
			Type  string
			Image struct {
				Digest string `json:"docker-manifest-digest"`
			}
		}
	}
	value, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || json.Unmarshal(message, &payload) != nil || payload.Critical.Type != simplePurpose || payload.Critical.Image.Digest != a.Digest() {
		return nil
	}
	return []signature{{message, value}}
}

// bundledSignatures passes over an attestation, such as a scan's report, which does not vouch for its subject.
func (a *Artifact) bundledSignatures(data []byte) (found []signature) {
	var bundle struct {
		Envelope struct {
			Payload    []byte
			Signatures []struct{ Sig []byte }
		} `json:"dsseEnvelope"`
	}
	type subject struct{ Digest struct{ SHA256 string } }
	var statement struct {
		PredicateType string
		Subject       []subject
	}
	if json.Unmarshal(data, &bundle) != nil || json.Unmarshal(bundle.Envelope.Payload, &statement) != nil || statement.PredicateType != bundlePurpose ||
		!slices.ContainsFunc(statement.Subject, func(s subject) bool { return s.Digest.SHA256 == a.root.Digest.Encoded() }) {
		return nil
	}
	message := fmt.Appendf(nil, "DSSEv1 %d %s %d %s", len(statementType), statementType, len(bundle.Envelope.Payload), bundle.Envelope.Payload)
	for _, s := range bundle.Envelope.Signatures {
		found = append(found, signature{message, s.Sig})
	}
	return found
}
