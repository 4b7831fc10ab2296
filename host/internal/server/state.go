package server

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/proviso-mcp/proviso/host/internal/base/identity"
)

// answerTimeout is how long a person has to answer a question.
const answerTimeout = time.Hour

// round is what a request carries from one set of questions to the next. It
// travels through the client, signed and bound to the caller and to what they asked for.
type round struct {
	// Asked holds the digest of each question, by name.
	Asked   map[string]string          `json:"asked"`
	Answers map[string]json.RawMessage `json:"answers"`
	Expires time.Time                  `json:"expires"`
}

type signer []byte

func newSigner() signer { return signer(rand.Text()) }

func (key signer) sign(ctx context.Context, e exchange, payload string) string {
	var arguments any
	_ = json.Unmarshal(e.arguments, &arguments)
	canonical, _ := json.Marshal(arguments) // a client may order the members anew
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%q %q %q %q %q", owner(identity.From(ctx)), e.session.ID(), e.subject, canonical, payload)
	return payload + "." + base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

func (key signer) seal(ctx context.Context, e exchange, r round) string {
	r.Expires = time.Now().Add(answerTimeout)
	data, _ := json.Marshal(r)
	return key.sign(ctx, e, base64.RawURLEncoding.EncodeToString(data))
}

// open refuses a state that is forged or another request's. With one that has expired, the questions start again.
func (key signer) open(ctx context.Context, e exchange) (round, error) {
	fresh := round{Answers: map[string]json.RawMessage{}}
	if e.state == "" {
		return fresh, nil
	}
	var r round
	payload, _, _ := strings.Cut(e.state, ".")
	data, err := base64.RawURLEncoding.DecodeString(payload)
	if err != nil || !hmac.Equal([]byte(key.sign(ctx, e, payload)), []byte(e.state)) || json.Unmarshal(data, &r) != nil {
		return r, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "requestState is not one that this server gave for this request; send the request without it"}
	}
	if time.Now().After(r.Expires) {
		return fresh, nil
	}
	return r, nil
}
