package auth

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/proviso-mcp/proviso/host/internal/base/atomicfile"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// secretPrefix tells a static token from an issuer's, for us and for secret scanners.
const secretPrefix = "proviso_"

// Token is one line of a file of static tokens.
type Token struct {
	Principal string           `json:"principal"`
	Tenant    string           `json:"tenant"` // empty for the workspace's own records
	Scopes    []identity.Scope `json:"scopes"`
	Expires   time.Time        `json:"expires,omitzero"`
	// SHA256 needs no salt or stretching, because the secret is random.
	SHA256 string `json:"sha256"`
}

// ID names a token without giving it away.
func (t Token) ID() string { return t.SHA256[:12] }

func hash(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

// Mint gives the token a new secret, and returns it.
func (t *Token) Mint() (secret string, err error) {
	secret = secretPrefix + rand.Text()
	t.SHA256 = hash(secret)
	return secret, t.check(CheckNewName)
}

var hexDigest = regexp.MustCompile(`^[0-9a-f]{64}$`)

func (t Token) check(checkName func(string) error) error {
	if err := checkName(t.Principal); err != nil {
		return fmt.Errorf("the principal %w", err)
	}
	if err := checkName(t.Tenant); err != nil && t.Tenant != "" {
		return fmt.Errorf("the tenant %w", err)
	}
	for _, scope := range t.Scopes {
		if !slices.Contains(Scopes, scope) {
			return fmt.Errorf("%.40q is not a scope; there are: %s", scope, Join(Scopes))
		}
	}
	if !hexDigest.MatchString(t.SHA256) {
		return errors.New("sha256 is not 64 hexadecimal digits")
	}
	return nil
}

// ReadTokens reads a file with one JSON object a line.
func ReadTokens(path string) (tokens []Token, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the tokens: %w", err)
	}
	source, err := text.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for i, line := range strings.FieldsFunc(source, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var t Token
		decoder := json.NewDecoder(strings.NewReader(line))
		decoder.DisallowUnknownFields() // a misspelt "expires" must not mean never
		if !json.Valid([]byte(line)) || decoder.Decode(&t) != nil {
			return nil, fmt.Errorf("%s: entry %d is not one JSON object of principal, tenant, scopes, expires and sha256", path, i+1)
		}
		t.SHA256 = strings.ToLower(t.SHA256)
		if err := t.check(CheckName); err != nil {
			return nil, fmt.Errorf("%s: entry %d: %w", path, i+1, err)
		}
		tokens = append(tokens, t)
	}
	return tokens, nil
}

// EditTokens replaces the file's tokens with what edit returns, one editor at a time. A missing file has none.
func EditTokens(path string, edit func([]Token) ([]Token, error)) error {
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("locking the tokens: %w", err)
	}
	defer lock.Close()
	tokens, err := ReadTokens(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if tokens, err = edit(tokens); err != nil {
		return err
	}
	var lines bytes.Buffer
	for _, t := range tokens {
		if err := json.NewEncoder(&lines).Encode(t); err != nil {
			return err
		}
	}
	return atomicfile.Write(path, lines.Bytes())
}
