package sdk

import "unsafe"

// A call's input and output cross in blocks that Extism's kernel owns. Extism's functions move
// eight bytes at a time, so the copies are Proviso's. Requests to the host bypass the kernel.

//go:wasmimport extism:host/env input_offset
func inputOffset() uint64

//go:wasmimport extism:host/env output_set
func outputSet(block, length uint64)

//go:wasmimport extism:host/env alloc
func alloc(length uint64) uint64

//go:wasmimport extism:host/env input_length
func inputLength() uint64

//go:wasmimport extism:host/env free
func free(block uint64)

//go:wasmimport proviso:block load
func load(address uint64, into *byte, length uint32)

//go:wasmimport proviso:block store
func store(address uint64, from *byte, length uint32)

//go:wasmimport proviso:block load_reply
func loadReply(into *byte)

// readInput frees the input's block, so that the output may be as large as the memory limit allows.
func readInput() []byte {
	block, data := inputOffset(), buffer(int(inputLength()))
	load(block, unsafe.SliceData(data), uint32(len(data)))
	free(block)
	return data
}

func writeOutput(data []byte) {
	block := alloc(uint64(len(data)))
	store(block, unsafe.SliceData(data), uint32(len(data)))
	outputSet(block, uint64(len(data)))
	recycle(data)
}

// spare is a buffer that is not in use. Reusing it keeps the collector, which is slow here, from running often.
var spare []byte

func buffer(length int) []byte {
	if length > cap(spare) {
		return make([]byte, length)
	}
	data := spare[:length]
	spare = nil
	return data
}

func recycle(data []byte) {
	const maxSpareBytes = 256 << 10
	if cap(data) > cap(spare) && cap(data) <= maxSpareBytes {
		spare = data
	}
}

// hostFunction is an import from extism:host/user.
type hostFunction func(request uint64) uint64

// call passes the request where it lies: the top bit says so, and the rest hold its length and address.
// The host returns the length of its reply.
func (f hostFunction) call(request []byte) []byte {
	const direct = 1 << 63
	length := f(direct | uint64(len(request))<<32 | uint64(uintptr(unsafe.Pointer(unsafe.SliceData(request)))))
	recycle(request) // this also keeps it alive, and off the stack, which may move
	reply := buffer(int(length))
	loadReply(unsafe.SliceData(reply))
	return reply
}
