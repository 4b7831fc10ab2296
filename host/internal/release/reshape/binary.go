package reshape

import (
	"encoding/binary"
	"math/bits"

	"github.com/proviso-mcp/proviso/host/internal/base/wasm"
)

// The instructions after wasm.OpMisc that Go uses.
const (
	lastConversion = 7
	memoryCopy     = 10
	memoryFill     = 11
)

func hasIndex(op byte) bool {
	return op == wasm.OpBr || op == wasm.OpBrIf || op == wasm.OpCall || op == wasm.OpMemorySize ||
		op == wasm.OpMemoryGrow || wasm.OpLocalGet <= op && op <= wasm.OpGlobalSet
}

// decode reads a function's instructions, but for its nops, and the labels of its one br_table.
// It fails at anything that Go does not write.
func decode(r *wasm.Reader) (code []instruction, table []uint32) {
	code = make([]instruction, 0, len(r.Rest)/2)
	for len(r.Rest) > 0 {
		in := instruction{op: r.Byte()}
		switch op := in.op; {
		case op == wasm.OpNop:
			continue
		case op == wasm.OpUnreachable, op == wasm.OpElse, op == wasm.OpEnd, op == wasm.OpReturn, op == wasm.OpDrop,
			op == wasm.OpSelect, isArithmetic(op):
		case opensBlock(op):
			in.arg = int64(r.Byte())
		case hasIndex(op):
			in.arg = int64(r.U32())
		case op == wasm.OpCallIndirect:
			in.arg, _ = int64(r.U32()), r.Byte()
		case isAccess(op):
			_, in.arg = r.Byte(), int64(r.U32())
		case op == wasm.OpI32Const, op == wasm.OpI64Const:
			in.arg = r.Signed()
		case op == wasm.OpF32Const, op == wasm.OpF64Const:
			var number [8]byte
			copy(number[:], r.Take(floatBytes(op)))
			in.arg = int64(binary.LittleEndian.Uint64(number[:]))
		case op == wasm.OpBrTable && table == nil:
			for range r.Count() + 1 {
				table = append(table, r.U32())
			}
		case op == wasm.OpMisc:
			if in.arg = int64(r.Byte()); in.arg > lastConversion && memories(in.arg) == 0 {
				r.Failf("instruction 0xfc %d is not one of Go's", in.arg)
			}
			r.Take(memories(in.arg))
		default:
			r.Failf("instruction %#x is not one of Go's", op)
		}
		code = append(code, in)
	}
	return code, table
}

// appendTo writes one of WebAssembly's instructions.
func (in instruction) appendTo(out []byte) []byte {
	switch out = append(out, in.op); {
	case opensBlock(in.op):
		return append(out, byte(in.arg))
	case hasIndex(in.op):
		return wasm.AppendU32(out, uint32(in.arg))
	case in.op == wasm.OpCallIndirect:
		return append(wasm.AppendU32(out, uint32(in.arg)), 0)
	case isAccess(in.op):
		alignment := bits.TrailingZeros64(uint64(accessBytes(in.op)))
		return wasm.AppendU32(append(out, byte(alignment)), uint32(in.arg))
	case in.op == wasm.OpI32Const, in.op == wasm.OpI64Const:
		return wasm.AppendSigned(out, in.arg)
	case in.op == wasm.OpF32Const, in.op == wasm.OpF64Const:
		return append(out, binary.LittleEndian.AppendUint64(nil, uint64(in.arg))[:floatBytes(in.op)]...)
	case in.op == wasm.OpMisc:
		return append(append(out, byte(in.arg)), make([]byte, memories(in.arg))...)
	}
	return out
}

func floatBytes(op byte) uint32 { return 4 << (op - wasm.OpF32Const) }

// memories returns how many memories an instruction after wasm.OpMisc names.
func memories(misc int64) uint32 {
	switch misc {
	case memoryCopy:
		return 2
	case memoryFill:
		return 1
	}
	return 0
}
