// Package httpapi is what a caller on the network needs beside MCP: its tenant's files, and approvals.
//
//	GET    /files              GET  /approvals
//	GET    /files/PATH         GET  /approvals/ID
//	PUT    /files/PATH         POST /approvals/ID
//	DELETE /files/PATH
//
// The routes go under the MCP endpoint's path, behind whatever puts the caller in the request's context.
package httpapi

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
)

// route answers a request, or returns the refusal to send.
type route func(*workspace.Workspace, http.ResponseWriter, *http.Request) error

var routes = map[string]route{
	"GET /files":              listFiles,
	"GET /files/{path...}":    getFile,
	"PUT /files/{path...}":    putFile,
	"DELETE /files/{path...}": deleteFile,
	"GET /approvals":          listApprovals,
	"GET /approvals/{id}":     showApproval,
	"POST /approvals/{id}":    approve,
}

// MaxBodyBytes is the most bytes that a route takes.
const MaxBodyBytes = files.MaxBytes

// Patterns returns what to send to the Handler, as http.ServeMux has it, under an MCP endpoint's path.
func Patterns(endpoint string) []string {
	return slices.Sorted(maps.Keys(routesUnder(endpoint)))
}

func routesUnder(endpoint string) map[string]route {
	under := map[string]route{}
	for pattern, serve := range routes {
		under[strings.Replace(pattern, "/", strings.TrimSuffix(endpoint, "/")+"/", 1)] = serve
	}
	return under
}

// Handler serves a workspace's routes under an MCP endpoint's path.
func Handler(ws *workspace.Workspace, endpoint string) http.Handler {
	mux := http.NewServeMux()
	for pattern, serve := range routesUnder(endpoint) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			// An export is a page that a model wrote, and an upload is anything. Neither may run on this origin.
			w.Header().Set("Content-Security-Policy", "sandbox; default-src 'none'; frame-ancestors 'none'")
			w.Header().Set("X-Content-Type-Options", "nosniff")
			w.Header().Set("Cache-Control", "no-store")
			if !ws.Hold() {
				http.Error(w, "The server is stopping.", http.StatusServiceUnavailable)
				return
			}
			defer ws.Release()
			// A request with no caller would otherwise pass for the operator's own.
			caller := identity.From(r.Context())
			caller.Remote = true
			if err := serve(ws, w, r.WithContext(identity.With(r.Context(), caller))); err != nil {
				refuse(w, caller, call.AsRefusal(err))
			}
		})
	}
	return mux
}

// TooLarge has a Handler refuse, and record, requests whose bodies are over MaxBodyBytes.
func TooLarge(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler.ServeHTTP(w, r.WithContext(workspace.Oversized(r.Context())))
	})
}

var statuses = map[string]int{
	fault.Invalid: http.StatusBadRequest, fault.Denied: http.StatusForbidden, fault.NotFound: http.StatusNotFound,
	fault.Conflict: http.StatusConflict, fault.LimitExceeded: http.StatusRequestEntityTooLarge,
	fault.Storage: http.StatusServiceUnavailable, audit.Unavailable: http.StatusServiceUnavailable,
}

func refuse(w http.ResponseWriter, caller identity.Caller, refusal *call.Refusal) {
	status, known := statuses[refusal.Code]
	if !known {
		status = http.StatusInternalServerError
	} else if status == http.StatusForbidden && caller.Principal == "" {
		status = http.StatusUnauthorized
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	_ = reply(w, status, json.RawMessage(refusal.Body.JSON()))
}

func reply[T any](w http.ResponseWriter, status int, body T) error {
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	data = append(data, '\n')
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(data))) // so a refusal is whole while an upload is still arriving
	w.WriteHeader(status)
	_, _ = w.Write(data) // a caller that has gone cannot be told
	return nil
}
