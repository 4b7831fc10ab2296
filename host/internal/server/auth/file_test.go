package auth

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
)

func addToken(t *testing.T, path string, token Token) (secret string) {
	secret, err := token.Mint()
	if err == nil {
		err = EditTokens(path, func(all []Token) ([]Token, error) { return append(all, token), nil })
	}
	if err != nil {
		t.Fatal(err)
	}
	return secret
}

func TestAFileOfTokensIsFollowed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tokens")
	ada := addToken(t, path, Token{Principal: "ada", Tenant: "north", Scopes: []identity.Scope{identity.Read}})
	file, err := OpenFile(path)
	if saved, _ := os.ReadFile(path); err != nil || strings.Contains(string(saved), ada) {
		t.Fatalf("the file is %s: %v", saved, err)
	}
	v := Verifier{File: file}
	if caller, err := v.Verify(t.Context(), ada); err != nil || caller.Principal != "ada" || caller.Tenant != "north" || len(caller.Scopes) != 1 {
		t.Errorf("got %+v, %v", caller, err)
	}
	expired := addToken(t, path, Token{Principal: "bo", Expires: time.Now().Add(-time.Second)})
	if _, err := v.Verify(t.Context(), expired); !errors.Is(err, errExpired) {
		t.Errorf("an expired token: %v", err)
	}

	// The edit that broke the file may have been a revocation, so nothing is accepted, and the fault is the server's.
	if err := os.WriteFile(path, []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err = v.Verify(t.Context(), ada)
	if _, invalid := errors.AsType[Invalid](err); err == nil || invalid || v.Ready() == nil {
		t.Errorf("with a broken file: %v", err)
	}
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := v.Verify(t.Context(), ada); !strings.Contains(fmt.Sprint(err), "revoked") {
		t.Errorf("a revoked token: %v", err)
	}
}

func TestABadEntryIsNamed(t *testing.T) {
	path, digest := filepath.Join(t.TempDir(), "tokens"), `"sha256":"`+strings.Repeat("A", 64)+`"}`
	for entry, want := range map[string]string{
		`{"principal":"ana",` + digest:                       "<nil>",
		`{"principal":"ana","expire":"2030-01-02",` + digest: "entry 2 is not one JSON object",
		`{"principal":"ana","scopes":["root"],` + digest:     `"root" is not a scope`,
		`{"principal":"a\u001bna",` + digest:                 "the principal has control characters",
		`{"principal":"ana","sha256":"abc"}`:                 "64 hexadecimal digits",
		"{\"principal\":\"Zo\xEB\"," + digest:                "line 3 is not in the encoding UTF-8",
	} {
		if err := os.WriteFile(path, []byte("\uFEFF"+`{"principal":"bo",`+digest+"\r\n\r\n"+entry), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadTokens(path); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", entry, err, want)
		}
	}
}
