package registry

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"
)

// Key is a public key whose signatures are trusted.
type Key struct {
	Name   string
	der    []byte
	public crypto.PublicKey
}

// ParseKey reads the text of a cosign.pub.
func ParseKey(name, text string) (Key, error) {
	block, rest := pem.Decode([]byte(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' }), "\n")))
	switch {
	case strings.Contains(text, "PRIVATE KEY"):
		return Key{}, errors.New("it is a private key; give the public one, cosign.pub")
	case block == nil || block.Type != "PUBLIC KEY":
		return Key{}, errors.New("it is not a public key in PEM, as `cosign generate-key-pair` writes to cosign.pub")
	case strings.Contains(string(rest), "-----BEGIN"):
		return Key{}, errors.New("it holds more than one key; give each its own file")
	}
	public, err := x509.ParsePKIXPublicKey(block.Bytes)
	switch public.(type) {
	case *ecdsa.PublicKey, *rsa.PublicKey, ed25519.PublicKey:
		return Key{name, block.Bytes, public}, err
	}
	return Key{}, errors.New("it is damaged, or is not an ECDSA, RSA or Ed25519 key")
}

// PEM returns the key as a file holds it.
func (k Key) PEM() []byte { return pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: k.der}) }

// Fingerprint is the digest of the key's DER form.
func (k Key) Fingerprint() string { return fmt.Sprintf("sha256:%x", sha256.Sum256(k.der)) }

// made tries each hash that some version of cosign uses with the key's type.
func (k Key) verifies(s signature) bool {
	sum256, sum384, sum512 := sha256.Sum256(s.message), sha512.Sum384(s.message), sha512.Sum512(s.message)
	switch public := k.public.(type) {
	case *ecdsa.PublicKey:
		return ecdsa.VerifyASN1(public, sum256[:], s.value) || ecdsa.VerifyASN1(public, sum384[:], s.value) || ecdsa.VerifyASN1(public, sum512[:], s.value)
	case *rsa.PublicKey:
		return rsa.VerifyPKCS1v15(public, crypto.SHA256, sum256[:], s.value) == nil
	case ed25519.PublicKey:
		return ed25519.Verify(public, s.message, s.value) || ed25519.VerifyWithOptions(public, sum512[:], s.value, &ed25519.Options{Hash: crypto.SHA512}) == nil
	}
	return false
}

// ErrUntrusted is in every refusal by a trust policy.
var ErrUntrusted = errors.New("the trust policy refuses it")

// Keys is a trust policy: one of them must have signed a plugin. With none, there is no policy.
type Keys []Key

// Verify returns the name of the key that signed the artifact, or "" if there is no policy.
func (keys Keys) Verify(a *Artifact) (string, error) {
	var names []string
	for _, key := range keys {
		for _, s := range a.signatures {
			if key.verifies(s) {
				return key.Name, nil
			}
		}
		names = append(names, key.Name)
	}
	switch trusted := strings.Join(names, ", "); {
	case len(keys) == 0:
		return "", nil
	case a.unread != nil:
		return "", fmt.Errorf("%w, because its signatures could not be read: %w", ErrUntrusted, a.unread)
	case len(a.signatures) == 0:
		return "", fmt.Errorf("%w, because it is not signed (trusted keys: %s)", ErrUntrusted, trusted)
	default:
		return "", fmt.Errorf("%w, because no trusted key signed it (trusted keys: %s)", ErrUntrusted, trusted)
	}
}
