package capability

import (
	"context"
	"encoding/json"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// Binding is the implementation of a host function that the ABI declares.
type Binding struct {
	Name string
	Func Func
}

// Bind implements a declared function. One whose types differ from the schema's does not compile.
func Bind[In, Out any](declared abi.Func[In, Out], fn func(context.Context, In) (Out, error)) Binding {
	return Binding{declared.Name(), Typed(fn)}
}

// BindJSON is Bind for a function that has its result as JSON already, from the store or the client.
func BindJSON[In, Out any, JSON json.RawMessage | *jsontree.Value](
	declared abi.Func[In, Out], fn func(context.Context, In) (JSON, error),
) Binding {
	return Binding{declared.Name(), Typed(fn)}
}

// NewSet returns the functions by name.
func NewSet(bindings ...Binding) Set {
	set := make(Set, len(bindings))
	for _, b := range bindings {
		set[b.Name] = b.Func
	}
	return set
}
