package store

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
)

// Untrusted is how a store in a folder that came with the served root tells what is this user's own.
type Untrusted struct {
	// Root is the served root.
	Root string
	// Check returns an error if the folder must not be opened. It and Key remember their answers.
	Check func() error
	// Key returns a secret that is kept outside the root.
	Key func() []byte
}

// Prepare does both now, for a process that is about to give up its reach.
func (u *Untrusted) Prepare() { _, _ = u.Check(), u.Key() }

// sealsRecords is false where the store is the operator's choice, and so is believed as it is.
func (s *Store) sealsRecords() bool { return s.Untrusted != nil && s.URL == "" }

// seal returns a value that only this user's Proviso, in this folder, can make from the parts.
func (s *Store) seal(parts ...string) string {
	if !s.sealsRecords() {
		return ""
	}
	mac := hmac.New(sha256.New, s.Untrusted.Key())
	dir, _ := filepath.EvalSymlinks(s.Untrusted.Root)
	fmt.Fprintf(mac, "%q %q %q", dir, s.Tenant, parts)
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

// Seal returns a value to keep in a record that is to be believed only if this user's Proviso wrote it here.
func (t *Tx) Seal(parts ...string) string { return t.store.seal(parts...) }

// Sealed reports whether Seal gave a value for these parts, or the store needs no seals.
func (t *Tx) Sealed(seal string, parts ...string) bool {
	want := t.store.seal(parts...)
	return want == "" || hmac.Equal([]byte(seal), []byte(want))
}
