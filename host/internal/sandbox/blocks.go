package sandbox

import (
	"cmp"
	"context"
	"errors"
	"slices"

	extism "github.com/extism/go-sdk"
	"github.com/tetratelabs/wazero/api"
)

var errKernelFull = errors.New("the kernel has no room for a block")

// blocks guards Extism's kernel, the WebAssembly module that allocates the blocks in which a plugin
// and its host exchange bytes. A block's handle is its address in the kernel's memory.
//
// The kernel is not metered, and it walks a list whose links lie between the blocks. A module that
// overwrote a link could make it loop for ever, where nothing can interrupt it. So blocks keeps an index
// of the blocks in use, lets a module write only inside one, and gives the kernel no other handle.
//
// Its methods are for host functions: they panic on failure.
type blocks struct {
	memory linearMemory
	kernel kernelFunctions

	// These belong to the call under way.
	begun  bool
	inUse  []block // sorted by address
	input  uint64  // the block in which Extism put the input, until the module claims it
	output uint64  // the handle of the block that holds its output
}

type block struct{ address, size uint64 }

// kernelFunctions are looked up once for each instance, because every lookup allocates a stack of 10 KB.
type kernelFunctions struct {
	alloc, free, reset, outputSet api.Function
	stack                         [2]uint64
}

func (k *kernelFunctions) call(f api.Function, first, second uint64) uint64 {
	k.stack = [2]uint64{first, second}
	if err := f.CallWithStack(context.Background(), k.stack[:]); err != nil {
		panic(err)
	}
	return k.stack[0]
}

// beginCall takes the kernel and the input's handle from the context that Extism gives to host functions.
func (b *blocks) beginCall(ctx context.Context) {
	if b.kernel.alloc == nil {
		lookUp := ctx.Value(extism.PluginCtxKey("extism")).(api.Module).ExportedFunction
		b.kernel = kernelFunctions{
			alloc: lookUp("alloc"), free: lookUp("free"), reset: lookUp("reset"), outputSet: lookUp("output_set"),
		}
	}
	b.begun, b.input = true, ctx.Value(extism.InputOffsetKey("inputOffset")).(uint64)
}

// endCall forgets every block. Extism resets the kernel before the next call.
func (b *blocks) endCall() { b.begun, b.inUse, b.input, b.output = false, b.inUse[:0], 0, 0 }

func (b *blocks) search(address uint64) (index int, found bool) {
	return slices.BinarySearchFunc(b.inUse, address, func(b block, address uint64) int {
		return cmp.Compare(b.address, address)
	})
}

// alloc returns the handle of a new block, or 0 for an empty one.
func (b *blocks) alloc(size uint64) (handle uint64) {
	if size == 0 {
		return 0
	}
	if size <= uint64(b.memory.limit) { // the kernel would keep only the low 32 bits of a size
		handle = b.kernel.call(b.kernel.alloc, size, 0)
	}
	if handle == 0 {
		b.memory.refused = true
		panic(errKernelFull)
	}
	b.add(block{handle, size})
	return handle
}

func (b *blocks) add(added block) {
	i, _ := b.search(added.address)
	b.inUse = slices.Insert(b.inUse, i, added)
}

// claimInput returns a block that holds the input, and is the module's to change or free.
func (b *blocks) claimInput(input []byte) (handle uint64) {
	if b.input == 0 {
		return b.write(input)
	}
	handle, b.input = b.input, 0
	b.add(block{handle, uint64(len(input))})
	return handle
}

// free ignores a handle that is not in use, and keeps the output until Extism has read it.
func (b *blocks) free(handle uint64) {
	i, found := b.search(handle)
	if !found || handle == b.output {
		return
	}
	if b.inUse = slices.Delete(b.inUse, i, i+1); len(b.inUse) > 0 {
		b.kernel.call(b.kernel.free, handle, 0)
		return
	}
	// The kernel never joins free blocks. Without a reset its list would only get longer, and growing replies would fill it.
	b.kernel.call(b.kernel.reset, 0, 0)
	b.input = 0
}

// read returns a block's bytes in place, or nothing for a handle that is not in use.
func (b *blocks) read(handle uint64) []byte {
	if i, found := b.search(handle); found {
		return span(b.memory.data, handle, b.inUse[i].size)
	}
	return nil
}

// write copies data into a new block.
func (b *blocks) write(data []byte) (handle uint64) {
	handle = b.alloc(uint64(len(data)))
	copy(b.slice(handle, uint64(len(data))), data)
	return handle
}

// containing returns the block in use that holds all of a range of addresses.
func (b *blocks) containing(address, size uint64) block {
	i, found := b.search(address)
	if !found {
		i--
	}
	if i >= 0 {
		if offset := address - b.inUse[i].address; offset < b.inUse[i].size && size <= b.inUse[i].size-offset {
			return b.inUse[i]
		}
	}
	panic(errOutOfBounds)
}

// slice returns part of one block in place, for writing.
func (b *blocks) slice(address, size uint64) []byte {
	if size == 0 {
		return nil
	}
	b.containing(address, size)
	return span(b.memory.data, address, size)
}

// peek returns any of the kernel's memory in place, for reading.
// Extism lets a module read past the end of a block, or read one that it has freed.
func (b *blocks) peek(address, size uint64) []byte { return span(b.memory.data, address, size) }

// setOutput makes part of one block the call's output.
func (b *blocks) setOutput(address, size uint64) {
	b.output = 0
	if size > 0 {
		b.output = b.containing(address, size).address
		b.kernel.call(b.kernel.outputSet, address, size)
	}
}

// hasOutput reports whether the module's last output_set named any bytes.
func (b *blocks) hasOutput() bool { return b.output != 0 }
