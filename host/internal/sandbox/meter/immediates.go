package meter

import "github.com/proviso-mcp/proviso/host/internal/base/wasm"

// immediates passes over the operands that follow op in the instruction stream.
func (m *rewriter) immediates(r *wasm.Reader, op byte) {
	switch {
	case op <= wasm.OpNop, op == wasm.OpElse, op == wasm.OpEnd, op == wasm.OpDrop, op == wasm.OpSelect,
		op == wasm.OpRefIsNull, wasm.OpI32Eqz <= op && op <= wasm.OpI64Extend32S:
	case wasm.OpBlock <= op && op <= wasm.OpIf:
		m.blockType(r)
	case op == wasm.OpGlobalGet, op == wasm.OpGlobalSet:
		m.global(r)
	case op == wasm.OpBr, op == wasm.OpBrIf, wasm.OpLocalGet <= op && op <= wasm.OpTableSet,
		op == wasm.OpMemorySize, op == wasm.OpMemoryGrow:
		r.U32()
	case op == wasm.OpCallIndirect, wasm.OpI32Load <= op && op <= wasm.OpI64Store32:
		r.U32()
		r.U32()
	case op == wasm.OpBrTable:
		for range r.Count() + 1 {
			r.U32()
		}
	case op == wasm.OpSelectTyped:
		valueTypes(r)
	case op == wasm.OpRefNull:
		valueType(r)
	case op == wasm.OpI32Const, op == wasm.OpI64Const:
		r.Signed()
	case op == wasm.OpF32Const:
		r.Take(4)
	case op == wasm.OpF64Const:
		r.Take(8)
	case op == wasm.OpVector:
		vectorImmediates(r)
	default:
		r.Failf("instruction %#x is not supported", op)
	}
}

// blockType reads one byte that is negative as a signed number, or the index of a type.
// A longer negative number could spell a type that wazero reads more bytes for.
func (m *rewriter) blockType(r *wasm.Reader) {
	const more, negative = 0x80, 0x40
	switch mark := r.Rest; {
	case len(mark) > 0 && mark[0] == wasm.TypeEmpty:
		r.Byte()
	case len(mark) > 0 && mark[0]&(more|negative) == negative:
		valueType(r)
	default:
		index := r.U32()
		if written := r.Since(mark); r.Err == nil && (written[len(written)-1]&negative != 0 || index >= m.visitType) {
			r.Failf("type %d does not exist", index)
		}
	}
}

// miscImmediates reports whether the instruction works on a range of a memory or table,
// and whether it changes a table or a segment.
func miscImmediates(r *wasm.Reader) (bulk, changesTables bool) {
	op := r.U32()
	switch op {
	case 0, 1, 2, 3, 4, 5, 6, 7: // saturating conversions
	case 9, 13, 16: // data.drop, elem.drop, table.size
		r.U32()
	case 11, 15, 17: // memory.fill, table.grow, table.fill
		r.U32()
		bulk = true
	case 8, 10, 12, 14: // init and copy
		r.U32()
		r.U32()
		bulk = true
	default:
		r.Failf("instruction 0xfc %d is not supported", op)
	}
	return bulk, op == 9 || op >= 12 && op != 16
}

// vectorImmediates refuses a padded number. wazero takes the first byte alone for the
// instruction, so it would find code that is not metered in what is passed over here.
func vectorImmediates(r *wasm.Reader) {
	mark := r.Rest
	switch op := r.U32(); {
	case op < 0x80 && len(r.Since(mark)) > 1, len(r.Since(mark)) > 2:
		r.Failf("instruction 0xfd %d is not in its shortest form", op)
	case op <= 11, op == 92, op == 93: // loads and stores
		r.U32()
		r.U32()
	case op <= 13: // a constant, or a shuffle's lanes
		r.Take(16)
	case 21 <= op && op <= 34: // one lane
		r.Byte()
	case 84 <= op && op <= 91: // one lane, to or from memory
		r.U32()
		r.U32()
		r.Byte()
	case op > 255:
		r.Failf("instruction 0xfd %d is not supported", op)
	}
}
