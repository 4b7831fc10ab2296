package registry

import (
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"testing"

	oci "github.com/opencontainers/image-spec/specs-go/v1"
)

// The formats themselves are tested against cosign, in host/test/sharing.
func TestASignatureCannotBeMovedToOtherContent(t *testing.T) {
	private := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	keys, encode := Keys{{Name: "ours", public: private.Public()}}, base64.StdEncoding.EncodeToString
	m := memory{}
	signed, other := m.image(m.add(wasmType, []byte(emptyModule))), m.image(m.add(wasmType, []byte(emptyModule+"other")))

	payload := fmt.Appendf(nil, `{"critical": {"type": %q, "image": {"docker-manifest-digest": %q}}}`, simplePurpose, signed.Digest)
	simple := m.add(simpleType, payload)
	simple.Annotations = map[string]string{simpleAnnotation: encode(ed25519.Sign(private, payload))}

	statement := fmt.Appendf(nil, `{"predicateType": %q, "subject": [{"digest": {"sha256": %q}}]}`, bundlePurpose, signed.Digest.Encoded())
	sealed := ed25519.Sign(private, fmt.Appendf(nil, "DSSEv1 28 application/vnd.in-toto+json %d %s", len(statement), statement))
	bundle := m.add(bundleTypes+".v0.3+json", fmt.Appendf(nil, `{"dsseEnvelope": {"payload": %q, "signatures": [{"sig": %q}]}}`, encode(statement), encode(sealed)))

	for _, layer := range []oci.Descriptor{simple, bundle} {
		_, err := Local(t.Context(), m.folder(t, "signed", signed, m.image(layer)), keys)
		must(t, err)
		_, err = Local(t.Context(), m.folder(t, "other", other, tagged(signatureTag(other), m.image(layer))), keys)
		refused(t, err, "it is not signed")
	}
}
