// Package abi is the host's side of schemas/abi*.cue: the exports, the host functions, and the types of their JSON.
package abi

import (
	"encoding/json"

	"github.com/proviso-mcp/proviso/host/internal/contract"
)

// Func is a host function that the schemas declare, with the types of its request and result.
type Func[In, Out any] struct{ name string }

// Name returns the name under which a module imports it.
func (f Func[In, Out]) Name() string { return f.name }

func shape(encoded string) *contract.Shape {
	s := new(contract.Shape)
	if err := json.Unmarshal([]byte(encoded), s); err != nil {
		panic(err) // the generator wrote it
	}
	return s
}
