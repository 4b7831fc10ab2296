// Package auth turns a bearer token into a verified caller.
package auth

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
)

// Scopes lists every scope that a token can carry.
var Scopes = []identity.Scope{identity.Read, identity.Write, identity.Review, identity.Approve}

// Invalid says why a token is refused, in words that hold nothing from the token.
// Any other error from Verify is the server's own fault.
type Invalid string

func (i Invalid) Error() string { return string(i) }

// Verifier accepts the tokens of a file, of an issuer, or of both.
type Verifier struct {
	File   *File
	Issuer *Issuer
}

// Configured reports whether any token can be verified.
func (v Verifier) Configured() bool { return v.File != nil || v.Issuer != nil }

// Verify returns the caller that a token stands for.
func (v Verifier) Verify(ctx context.Context, token string) (identity.Caller, error) {
	if v.File != nil && (v.Issuer == nil || strings.HasPrefix(token, secretPrefix)) {
		return v.File.verify(token)
	}
	return v.Issuer.verify(ctx, token)
}

// ToRequest returns what a client must ask for to get some scopes.
func (v Verifier) ToRequest(scopes []identity.Scope) []string {
	if v.Issuer == nil {
		return Mapping{}.ToRequest(scopes)
	}
	return v.Issuer.ToRequest(scopes)
}

// Ready returns an error while the file of tokens cannot be used.
func (v Verifier) Ready() error {
	if v.File == nil {
		return nil
	}
	_, err := v.File.current()
	return err
}

const maxNameBytes = 512

// CheckName returns an error unless name is fit to stand for a person or a tenant in a log.
func CheckName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("is empty")
	case len(name) > maxNameBytes:
		return fmt.Errorf("is longer than %d bytes", maxNameBytes)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return errors.New("has control characters, or is not UTF-8")
	}
	return nil
}

// CheckNewName is CheckName for a name that an operator gives, which must also not look like another.
func CheckNewName(name string) error {
	unseen := func(r rune) bool {
		return !unicode.IsPrint(r) || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
	}
	switch err := CheckName(name); {
	case err != nil:
		return err
	case strings.TrimSpace(name) != name:
		return fmt.Errorf("%+q starts or ends with a space", name)
	case strings.ContainsFunc(name, unseen):
		return fmt.Errorf("%+q has a character that cannot be seen", name)
	}
	return nil
}

// Loopback reports whether a host name or address can only mean this machine.
func Loopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// Join lists scopes as OAuth does.
func Join(scopes []identity.Scope) string { return strings.Trim(fmt.Sprint(scopes), "[]") }
