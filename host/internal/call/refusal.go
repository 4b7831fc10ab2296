package call

import (
	"errors"
	"fmt"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
)

// Refusal is a failed call as a client sees it.
type Refusal struct {
	Code    string
	Message string
	// Body is {"error": {code, message, details}}, with the limitations of any claims that it quotes.
	Body *jsontree.Value
}

func (r *Refusal) Error() string { return r.Message }

// AsRefusal returns the Refusal that a call failed with.
func AsRefusal(err error) *Refusal {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	return newRefusal(fault.From(err))
}

func newRefusal(f *fault.Error) *Refusal {
	details, _ := jsontree.Parse(f.Details) // none is null
	if details == nil {
		details = &jsontree.Value{}
	}
	inner := jsontree.NewObject().Set("code", jsontree.NewString(f.Code)).Set("message", jsontree.NewString(f.Message)).Set("details", details)
	return &Refusal{f.Code, f.Message, jsontree.NewObject().Set("error", inner)}
}

// Refuse pairs an error like any other text that leaves. It returns nil for nil, and questions as they are.
func (p *Pipeline) Refuse(err error, subject string) error {
	if _, asks := errors.AsType[client.Questions](err); asks || err == nil {
		return err
	}
	refusal, guard := newRefusal(p.publicError(err, subject)), p.Guard()
	refusal.Message, refusal.Body = guard.Append(refusal.Message), guard.Attach(refusal.Body)
	return refusal
}

// publicError returns the part of err that a plugin or a client may see, and logs the rest.
func (p *Pipeline) publicError(err error, subject string) *fault.Error {
	f := fault.From(err)
	if f.Cause != nil {
		cause, _, _ := strings.Cut(f.Cause.Error(), "\n")
		p.Log.Printf("%s: %s", subject, text.Clip(cause, 500))
	}
	return f
}

// failOnPanic keeps a fault of the host's own to the call that met it.
func failOnPanic(err *error) {
	if recovered := recover(); recovered != nil {
		*err = fmt.Errorf("internal error: %v", recovered)
	}
}
