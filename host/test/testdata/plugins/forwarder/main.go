// The forwarder plugin passes any bytes to any host function, which the sdk would not.
package main

import (
	"encoding/hex"
	"unsafe"

	"github.com/proviso-mcp/proviso/sdk"
)

func init() {
	sdk.Tool("forward", forward)
	sdk.Command("forward", func(call *sdk.Call, in message) (sdk.Report[struct{}], error) {
		out, err := forward(call, in)
		return sdk.Report[struct{}]{Text: out.Hex}, err
	})
}

func main() {}

type message struct {
	Function string `json:"function"`
	Hex      string `json:"hex"`
}

func forward(_ *sdk.Call, in message) (message, error) {
	request, err := hex.DecodeString(in.Hex)
	if err != nil {
		return in, err
	}
	block := alloc(uint64(len(request)))
	store(block, unsafe.SliceData(request), uint32(len(request)))
	block = functions[in.Function](block)
	reply := make([]byte, length(block))
	load(block, unsafe.SliceData(reply), uint32(len(reply)))
	return message{in.Function, hex.EncodeToString(reply)}, nil
}

//go:wasmimport extism:host/env alloc
func alloc(length uint64) uint64

//go:wasmimport extism:host/env length
func length(block uint64) uint64

//go:wasmimport proviso:block load
func load(address uint64, into *byte, length uint32)

//go:wasmimport proviso:block store
func store(address uint64, from *byte, length uint32)
