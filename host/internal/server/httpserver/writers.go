package httpserver

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// watched notes a reply's status, and gives up on a client that stops reading.
// One deadline for the whole reply would end a long call or a stream.
type watched struct {
	http.ResponseWriter
	patience time.Duration
	status   int
}

func (w *watched) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *watched) WriteHeader(status int) {
	w.status = cmp.Or(w.status, status)
	w.ResponseWriter.WriteHeader(status)
}

func (w *watched) Write(data []byte) (int, error) {
	w.renew()
	return w.ResponseWriter.Write(data)
}

func (w *watched) renew() {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(w.patience))
}

// rewording holds back an error that the SDK writes as plain text, so that it can be sent as JSON-RPC.
type rewording struct {
	http.ResponseWriter
	status int
	said   strings.Builder
}

func (w *rewording) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *rewording) WriteHeader(status int) {
	if status >= http.StatusBadRequest && strings.HasPrefix(w.Header().Get("Content-Type"), "text/plain") {
		w.status = status
	} else {
		w.ResponseWriter.WriteHeader(status)
	}
}

func (w *rewording) Write(data []byte) (int, error) {
	if w.status != 0 {
		return w.said.Write(data)
	}
	return w.ResponseWriter.Write(data)
}

func (w *rewording) refusal() *refusal {
	said := text.Clip(strings.TrimSpace(w.said.String()), 500)
	if method, unknown := strings.CutPrefix(said, "JSON RPC not handled: "); unknown {
		return refuse(http.StatusOK, "method %s", method).coded(jsonrpc.CodeMethodNotFound) // as on stdio
	} else if w.status != 0 {
		return refuse(w.status, "%s", said)
	}
	return nil
}
