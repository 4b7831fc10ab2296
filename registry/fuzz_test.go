package registry

import (
	"bytes"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	oci "github.com/opencontainers/image-spec/specs-go/v1"
)

func FuzzLock(f *testing.F) {
	pin := `{"version":"1","source":"oci://registry.example.com/a/b:1","digest":"sha256:` + strings.Repeat("a", 64) + `","grants":["x"]}`
	for _, seed := range []string{`{"format":1,"plugins":{"tides":` + pin + `}}`, `{"format":2}`, "<<<<<<< ours\n", " "} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lock, err := ParseLock(text)
		if err != nil {
			return
		}
		for name, pin := range lock {
			if source, err := pin.Locate("."); err != nil || source.Digest != pin.Digest {
				t.Fatalf("%s is pinned to %q: %v", name, source.Digest, err)
			}
		}
		written, err := lock.Encode()
		must(t, err)
		if again, err := ParseLock(string(written)); err != nil || fmt.Sprintf("%q", again) != fmt.Sprintf("%q", lock) {
			t.Fatalf("%s reads back as %v, %v", written, again, err)
		}
	})
}

// FuzzSource holds that a source reads back from a lock file as the same place. It fetches nothing.
func FuzzSource(f *testing.F) {
	pinned := "@sha256:" + strings.Repeat("a", 64)
	for _, seed := range []string{"registry.example.com:5000/team/tides:1.0", "oci://example.com/a" + pinned, "https://example.com/9_a.wasm?v=1" + pinned, "./none/Host.tar.gz"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		s, err := ParseSource(written)
		if err != nil {
			return
		}
		must(t, CheckName(s.name()))
		if !s.Remote() {
			return
		}
		if again, err := ParseSource(s.String() + pinned); err != nil || again.Origin != s.Origin {
			t.Fatalf("%q reads back as %q, %v", s, again, err)
		}
	})
}

const validModule = wasmMagic + "\x01\x00\x00\x00"

// FuzzPackageFile holds that a file is refused, or gives the very content that its digest names.
func FuzzPackageFile(f *testing.F) {
	original, err := Pack(f.Context(), Package{
		Source: map[string][]byte{ManifestFile: []byte(`name: "a"`)}, Module: func() ([]byte, error) { return []byte(validModule), nil },
	})
	must(f, err)
	var packed bytes.Buffer
	must(f, original.WriteFile(&packed))
	f.Add(packed.Bytes())
	f.Add(gzipped(packed.Bytes()))
	f.Add([]byte(validModule))
	f.Fuzz(func(t *testing.T, data []byte) {
		a, err := Source{}.fromFile(t.Context(), data)
		if err != nil {
			return
		}
		var written bytes.Buffer
		must(t, a.WriteFile(&written))
		again, err := Source{}.fromFile(t.Context(), written.Bytes())
		must(t, err)
		same := func(b *Artifact) bool {
			return bytes.Equal(a.module, b.module) && maps.EqualFunc(a.source, b.source, bytes.Equal)
		}
		if again.Digest() != a.Digest() || !same(again) || a.Digest() == original.Digest() && !same(original) {
			t.Fatal("one digest names two contents")
		}
	})
}

// FuzzLayers gives a layer its true digest, so that it reaches the unpacking.
func FuzzLayers(f *testing.F) {
	f.Add(tarOf(f, file(ManifestFile, "a: 1"), file("prompts/a.md", "b")), true)
	f.Add(tarOf(f, file(ManifestFile, ""), file("../a.cue", "")), true)
	f.Add(gzipped(tarOf(f, file("app/plugin.wasm", validModule))), false)
	f.Fuzz(func(t *testing.T, layer []byte, isSource bool) {
		m, mediaType := memory{}, oci.MediaTypeImageLayer
		if isSource {
			mediaType = sourceType
		}
		a, err := pull(t.Context(), layout(m.read), m.image(m.add(mediaType, layer)), nil)
		if err != nil {
			return
		}
		if a.source[ManifestFile] == nil && !begins(a.module, wasmMagic) {
			t.Fatal("it holds neither a manifest nor a module")
		}
		for name := range a.source {
			if !fs.ValidPath(name) || path.Ext(name) != ".cue" && path.Dir(name) != "prompts" {
				t.Fatalf("it holds %q", name)
			}
		}
	})
}

// FuzzSignatures holds that only the message which a key signed makes an artifact trusted.
func FuzzSignatures(f *testing.F) {
	private := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	keys, root := Keys{{Name: "ours", public: private.Public()}}, memory{}.add(wasmType, []byte(validModule))
	simple := fmt.Appendf(nil, `{"critical":{"type":%q,"image":{"docker-manifest-digest":%q}}}`, simplePurpose, root.Digest)
	statement := fmt.Appendf(nil, `{"predicateType":%q,"subject":[{"digest":{"sha256":%q}}]}`, bundlePurpose, root.Digest.Encoded())
	enveloped := fmt.Appendf(nil, "DSSEv1 %d %s %d %s", len(statementType), statementType, len(statement), statement)
	encode := base64.StdEncoding.EncodeToString
	bundle := fmt.Appendf(nil, `{"dsseEnvelope":{"payload":%q,"signatures":[{"sig":%q}]}}`, encode(statement), encode(ed25519.Sign(private, enveloped)))
	trusts := func(signed oci.Descriptor, layer []byte, annotation string) ([]signature, bool) {
		a := &Artifact{root: signed}
		a.signatures = append(a.simpleSignatures(layer, annotation), a.bundledSignatures(layer)...)
		_, err := keys.Verify(a)
		return a.signatures, err == nil
	}
	for _, layer := range [][]byte{simple, bundle} {
		annotation := encode(ed25519.Sign(private, simple))
		if _, trusted := trusts(root, layer, annotation); !trusted {
			f.Fatalf("%s is not trusted", layer)
		}
		f.Add(layer, annotation)
	}
	f.Fuzz(func(t *testing.T, layer []byte, annotation string) {
		genuine := func(s signature) bool { return bytes.Equal(s.message, simple) || bytes.Equal(s.message, enveloped) }
		if found, trusted := trusts(root, layer, annotation); trusted && !slices.ContainsFunc(found, genuine) {
			t.Fatal("a message that was never signed is trusted")
		}
		if _, trusted := trusts(memory{}.add(wasmType, nil), layer, annotation); trusted {
			t.Fatal("it vouches for another artifact")
		}
	})
}

func FuzzKey(f *testing.F) {
	der, err := x509.MarshalPKIXPublicKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)).Public())
	must(f, err)
	f.Add(strings.ReplaceAll(string(Key{der: der}.PEM()), "\n", "\r\n"))
	f.Fuzz(func(t *testing.T, text string) {
		key, err := ParseKey("a", text)
		if err != nil {
			return
		}
		if again, err := ParseKey("a", string(key.PEM())); err != nil || again.Fingerprint() != key.Fingerprint() || key.verifies(signature{}) {
			t.Fatalf("%s reads back with %v", key.PEM(), err)
		}
	})
}
