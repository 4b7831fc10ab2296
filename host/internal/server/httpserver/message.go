package httpserver

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

const (
	maxMessageBytes = 1 << 20
	maxBatchSize    = 100

	versionHeader  = "MCP-Protocol-Version"
	sinceStateless = "2026-07-28"
)

// request is as much of a JSON-RPC request as decides whether and how to answer it.
type request struct {
	id     jsonrpc.ID
	method string

	Name string `json:"name"`
	URI  string `json:"uri"`
	Meta struct {
		Version  string          `json:"io.modelcontextprotocol/protocolVersion"`
		LogLevel string          `json:"io.modelcontextprotocol/logLevel"`
		Progress json.RawMessage `json:"progressToken"`
	} `json:"_meta"`
}

// readRequests returns the messages of a body that want an answer, and leaves the body to be read again.
func readRequests(w http.ResponseWriter, r *http.Request) ([]request, *refusal) {
	body, no := readBody(w, r)
	if no != nil {
		return nil, no
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	if !json.Valid(body) {
		return nil, refuse(http.StatusBadRequest, "the body is not JSON, or is nested too deeply").coded(jsonrpc.CodeParseError)
	}
	items := []json.RawMessage{bytes.Clone(body)}
	if body[0] == '[' && (json.Unmarshal(body, &items) != nil || len(items) == 0 || len(items) > maxBatchSize) {
		return nil, refuse(http.StatusBadRequest, "a batch has from 1 to %d messages", maxBatchSize)
	}
	var requests []request
	for _, item := range items {
		message, err := jsonrpc.DecodeMessage(item)
		if err != nil {
			return nil, refuse(http.StatusBadRequest, "the message is not a JSON-RPC 2.0 request")
		}
		if call, ok := message.(*jsonrpc.Request); ok && call.IsCall() {
			q := request{id: call.ID, method: call.Method}
			_ = json.Unmarshal(call.Params, &q) // the SDK says what is wrong with them
			requests = append(requests, q)
		}
	}
	return requests, nil
}

func readBody(w http.ResponseWriter, r *http.Request) ([]byte, *refusal) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return nil, refuse(http.StatusBadRequest, "the Content-Type must be application/json")
	}
	if r.ContentLength > maxMessageBytes {
		return nil, tooLarge(maxMessageBytes)
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxMessageBytes))
	switch _, over := errors.AsType[*http.MaxBytesError](err); {
	case over:
		return nil, tooLarge(maxMessageBytes)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, refuse(http.StatusRequestTimeout, "the body came too slowly")
	case err != nil:
		return nil, refuse(http.StatusBadRequest, "the body was cut short")
	}
	return bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF"))), nil
}

// checkRouting holds the headers by which a proxy may have routed or allowed a request to what its body says.
func (q request) checkRouting(h http.Header) *refusal {
	if q.Meta.Version != "" {
		if no := agree(h, versionHeader, q.Meta.Version); no != nil {
			return no
		}
	}
	if q.Meta.Version != sinceStateless {
		return nil
	}
	if no := agree(h, "Mcp-Method", q.method); no != nil {
		return no
	}
	switch q.method {
	case "tools/call", "prompts/get":
		return agree(h, "Mcp-Name", q.Name)
	case "resources/read":
		return agree(h, "Mcp-Name", q.URI)
	}
	return nil
}

func agree(h http.Header, name, expected string) *refusal {
	actual := strings.Join(h.Values(name), ", ")
	if encoded, ok := strings.CutPrefix(actual, "=?base64?"); ok {
		if decoded, err := base64.StdEncoding.DecodeString(strings.TrimSuffix(encoded, "?=")); err == nil {
			actual = string(decoded)
		}
	}
	if actual == expected {
		return nil
	}
	no := refuse(http.StatusBadRequest, "the header %s must be %.200q, as in the body", name, expected).coded(mcp.CodeHeaderMismatch)
	no.error.Data, _ = json.Marshal(map[string]string{"header": name, "expected": text.Clip(expected, 2000), "actual": text.Clip(actual, 2000)})
	return no
}
