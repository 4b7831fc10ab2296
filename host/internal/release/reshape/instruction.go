package reshape

import (
	"math"

	"github.com/proviso-mcp/proviso/host/internal/base/wasm"
)

// Where Go keeps its registers.
const (
	localPC  = 0 // the parameter: where to enter the function
	localSP  = 1 // a copy of globalSP
	globalSP = 0
)

// These stand for sequences that have one purpose. No instruction has their codes.
const (
	opGetSP    = 0xE0 + iota // the stack pointer plus arg
	opMoveSP                 // add arg to the stack pointer
	opReloadSP               // copy globalSP to localSP
	opJump                   // go to the segment whose index is arg
	opReturned               // a call of function arg, or of any if that is -1, has left its result
	opUnwindIf               // leave the function if that result says that the stack is unwinding
)

// instruction is one of WebAssembly's, or one of the sequences above.
type instruction struct {
	op  byte
	arg int64 // an index, a depth, a block's type, a constant's bits, or the offset of a load or store
}

func get(local int64) instruction   { return instruction{wasm.OpLocalGet, local} }
func set(local int64) instruction   { return instruction{wasm.OpLocalSet, local} }
func constant(n int64) instruction  { return instruction{wasm.OpI32Const, n} }
func plain(op byte) instruction     { return instruction{op, 0} }
func anyOf(op byte) instruction     { return instruction{op, anyArg} }
func beginning(op byte) instruction { return instruction{op, wasm.TypeEmpty} }

// anyArg in a pattern matches every argument.
const anyArg = math.MinInt64

func startsWith(code []instruction, pattern ...instruction) bool {
	for i, want := range pattern {
		if i == len(code) || code[i].op != want.op || want.arg != anyArg && code[i].arg != want.arg {
			return false
		}
	}
	return true
}

func opensBlock(op byte) bool   { return wasm.OpBlock <= op && op <= wasm.OpIf }
func isAccess(op byte) bool     { return wasm.OpI32Load <= op && op <= wasm.OpI64Store32 }
func isArithmetic(op byte) bool { return wasm.OpI32Eqz <= op && op <= wasm.OpI64Extend32S }

func isUnary(op byte) bool {
	within := func(first, last byte) bool { return first <= op && op <= last }
	return op == wasm.OpI32Eqz || op == 0x50 || // i64.eqz
		within(0x67, 0x69) || within(0x79, 0x7B) || // clz to popcnt
		within(0x8B, 0x91) || within(0x99, 0x9F) || // abs to sqrt
		within(wasm.OpI32WrapI64, wasm.OpI64Extend32S)
}

// accessBytes returns the size of a load or store.
func accessBytes(op byte) int64 {
	return [...]int64{
		4, 8, 4, 8, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4, // i32.load to i64.load32_u
		4, 8, 4, 8, 1, 2, 1, 2, 4, // i32.store to i64.store32
	}[op-wasm.OpI32Load]
}
