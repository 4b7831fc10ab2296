package sandbox

import (
	"cmp"
	"errors"
	"slices"
)

// blockOverhead keeps address 0 unused, and makes tiny blocks count towards the limit.
const blockOverhead = 32

var errOutOfBounds = errors.New("the module used an address outside the memory that it shares with the host")

// kernel is the memory through which an Extism plugin and its host exchange
// bytes. A block's handle is its address. Everything is freed between calls.
type kernel struct {
	limit   int
	arena   []byte
	blocks  []block // by address
	input   []byte
	output  []byte
	failure string

	vars     map[string][]byte // Extism's variables outlive a call
	varBytes int
}

type block struct {
	at, size uint64
	freed    bool
}

func (k *kernel) reset(input []byte) {
	k.arena, k.blocks, k.input, k.output, k.failure = k.arena[:0], k.blocks[:0], input, nil, ""
}

func (k *kernel) alloc(size uint64) uint64 {
	if size == 0 {
		return 0
	}
	at := uint64(len(k.arena)) + blockOverhead
	if size > uint64(k.limit) || at+size > uint64(k.limit) {
		panic(memoryLimitError(k.limit))
	}
	k.arena = grown(k.arena, int(at+size), k.limit)
	k.blocks = append(k.blocks, block{at: at, size: size})
	return at
}

func (k *kernel) find(handle uint64) *block {
	i, ok := slices.BinarySearchFunc(k.blocks, handle, func(b block, at uint64) int { return cmp.Compare(b.at, at) })
	if !ok || k.blocks[i].freed {
		return &block{}
	}
	return &k.blocks[i]
}

// free gives space back once no later block is in use.
func (k *kernel) free(handle uint64) {
	k.find(handle).freed = true
	for n := len(k.blocks); n > 0 && k.blocks[n-1].freed; n-- {
		k.arena, k.blocks = k.arena[:k.blocks[n-1].at-blockOverhead], k.blocks[:n-1]
	}
}

// read returns a block's bytes in place, or nothing for a handle that is not in use.
func (k *kernel) read(handle uint64) []byte {
	b := k.find(handle)
	return span(k.arena, b.at, b.size)
}

func (k *kernel) write(data []byte) uint64 {
	handle := k.alloc(uint64(len(data)))
	copy(k.arena[handle:], data)
	return handle
}

func span(memory []byte, at, size uint64) []byte {
	if at > uint64(len(memory)) || size > uint64(len(memory))-at {
		panic(errOutOfBounds)
	}
	return memory[at : at+size]
}

func (k *kernel) setVar(name string, value []byte) {
	if old, ok := k.vars[name]; ok {
		k.varBytes -= blockOverhead + len(name) + len(old)
		delete(k.vars, name)
	}
	if len(value) == 0 {
		return
	}
	const mostVarBytes = 1 << 20
	if k.varBytes += blockOverhead + len(name) + len(value); k.varBytes > mostVarBytes {
		panic(memoryLimitError(mostVarBytes))
	}
	if k.vars == nil {
		k.vars = map[string][]byte{}
	}
	k.vars[name] = slices.Clone(value)
}
