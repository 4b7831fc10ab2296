package capability

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// Func takes a plugin's request and returns the result, both as JSON.
type Func func(ctx context.Context, request []byte) ([]byte, error)

// Set holds host functions by the name under which a module imports them.
type Set map[string]Func

// Typed makes a Func of a function on structs.
func Typed[In, Out any](fn func(context.Context, In) (Out, error)) Func {
	return func(ctx context.Context, request []byte) ([]byte, error) {
		var in In
		if err := json.Unmarshal(request, &in); err != nil {
			return nil, fault.New(fault.Invalid, "The plugin sent the host a malformed request: %v.", err)
		}
		out, err := fn(ctx, in)
		if err != nil {
			return nil, err
		}
		return Marshal(out)
	}
}

// Marshal is json.Marshal without the escapes for HTML, which are slow to decode in a module.
func Marshal[T any](v T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// Funcs returns s, so that a Set with no other state is a Session.
func (s Set) Funcs() Set { return s }

// Call runs the named function. One that is not in the set was not granted.
func (s Set) Call(ctx context.Context, name string, request []byte) ([]byte, error) {
	fn, granted := s[name]
	if !granted {
		return nil, fault.New(fault.Denied, "This call was not granted the host function %.64s.", name)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return fn(ctx, request)
}

// Reply puts a function's outcome in the form that a module receives:
// {"ok":result} or {"error":{code, message, details}}.
func Reply(result []byte, refusal *fault.Error) []byte {
	if refusal != nil {
		result, _ = Marshal(refusal)
		return slices.Concat([]byte(`{"error":`), result, []byte("}"))
	}
	return slices.Concat([]byte(`{"ok":`), result, []byte("}"))
}

// Nothing is the request or result of a function that has none.
type Nothing = struct{}
