// Package sdk is what a Proviso plugin imports.
//
// A plugin is a folder with a plugin.cue and a main package that registers a
// handler for each thing the manifest declares:
//
//	func init() { sdk.Tool("next_tide", nextTide) }
//
//	func main() {}
//
// `proviso plugin new` writes one, and `proviso plugin build` compiles it, with Go
// types generated from its contracts.
//
// A handler need not check its arguments or paths: the host has checked them
// against the contract, and checks every use of a capability against the
// grants. Writes take effect only if the handler returns no error and its
// result passes. A handler that writes may be run again, if another call
// changed what it read.
//
// Several instances of a module may be alive, and any may be discarded, so
// package variables are good for caches and nothing else. An instance serves
// only one tenant.
//
// The package also compiles natively, where a test runs a handler against a [FakeHost].
package sdk

import (
	"encoding/json"
	"errors"
	"fmt"
)

// Call is one request to the plugin. Its fields are the capabilities, each of
// which refuses whatever the manifest was not granted. See also [Collection].
type Call struct {
	Files         Files
	Corpus        Corpus
	Git           Git
	Ledger        Ledger
	Contributions Contributions
	Client        Client
	Approval      Approval
	HTTP          HTTP
	Browser       Browser
	Adapter       Adapter

	// Budget is the most characters that a tool's reply may have. The host cuts
	// a longer one, so a tool that pages should end its page before then.
	Budget int

	// Principal names the caller, if the host verified their token. It is empty
	// on stdio and for a name that a caller only gave itself.
	Principal string

	// Caller is an opaque value that is equal for the calls of one caller: a principal,
	// one stdio server for as long as it runs, or the command line.
	Caller string

	settings json.RawMessage
	attached []Block
}

// Settings decodes the values of the manifest's settings into a T.
func Settings[T any](call *Call) (T, error) { return unmarshal[T](call.settings) }

// Some codes of errors. A plugin may use others, in capitals and underscores.
const (
	CodeInvalid     = "VALIDATION_ERROR"
	CodeNotFound    = "NOT_FOUND"
	CodeDenied      = "DENIED"
	CodeConflict    = "CONFLICT"
	CodeBadEncoding = "BAD_ENCODING"
	CodeUnsupported = "UNSUPPORTED"
	CodeOther       = "APP_ERROR"
)

func (e *Error) Error() string { return e.Message }

// Errorf returns an error with a code and a formatted message.
func Errorf(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid refuses the argument at a path such as "rows[0].fix".
func Invalid(field, format string, args ...any) *Error {
	err := Errorf(CodeInvalid, format, args...)
	err.Details, _ = json.Marshal(map[string]string{"field": field})
	return err
}

// NotFound says that there is no entity, such as "project", with the id.
func NotFound(entity, id, format string, args ...any) *Error {
	err := Errorf(CodeNotFound, format, args...)
	err.Details, _ = json.Marshal(map[string]string{"entity": entity, "id": id})
	return err
}

// Is reports whether err is an [Error] with the code.
func Is(err error, code string) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && known.Code == code
}
