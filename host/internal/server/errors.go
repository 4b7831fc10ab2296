package server

import (
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
)

// protocolError reports a refusal where MCP has no isError. Its data is the
// refusal's code and details, with any limitations and the URI.
func protocolError(err error, uri string) error {
	if _, worded := errors.AsType[*jsonrpc.Error](err); worded {
		return err
	}
	refusal := call.AsRefusal(err)
	var data struct {
		Code        string          `json:"code"`
		Details     json.RawMessage `json:"details"`
		Limitations json.RawMessage `json:"limitations,omitempty"`
		URI         string          `json:"uri,omitempty"`
	}
	data.Code, data.Details, data.URI = refusal.Code, refusal.Body.Get("error").Get("details").JSON(), uri
	if owed := refusal.Body.Get("limitations"); owed != nil {
		data.Limitations = owed.JSON()
	}
	wire := &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: refusal.Message}
	switch refusal.Code {
	case fault.Invalid, fault.NotFound, fault.Denied:
		wire.Code = jsonrpc.CodeInvalidParams
	}
	wire.Data, _ = json.Marshal(data)
	return wire
}

// missingCapability returns the error that 2026-07-28 has for a plugin that
// gave up because the client cannot answer its question, and otherwise err.
func missingCapability(err error) error {
	refusal, ok := errors.AsType[*call.Refusal](err)
	if !ok || refusal.Code != fault.Unsupported {
		return err
	}
	required, known := map[client.Kind]string{
		client.Form: `{"elicitation":{"form":{}}}`, client.Page: `{"elicitation":{"url":{}}}`,
		client.Sampling: `{"sampling":{}}`, client.Roots: `{"roots":{}}`,
	}[client.Kind(refusal.Body.Get("error").Get("details").GetString("needs"))]
	if !known {
		return err
	}
	return &jsonrpc.Error{Code: mcp.CodeMissingRequiredClientCapabilities, Message: refusal.Message, Data: []byte(`{"code":"UNSUPPORTED","requiredCapabilities":` + required + `}`)}
}
