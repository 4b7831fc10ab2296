package meter

import (
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/wasm"
)

const (
	externFunc   = 0
	externGlobal = 3
	pageSize     = 1 << 16
)

// rewriter carries what later sections need to know of earlier ones.
type rewriter struct {
	Module
	start         []byte // the start section, if there is one
	signatures    []signature
	visitType     uint32   // the added types take the indexes from here
	imported      uint32   // functions; the visit import takes this index
	defined       []uint32 // the signature of each function that the module defines
	guestGlobals  uint32   // the counters take the indexes from here
	mutable       []uint32 // the globals that have shadows
	hasMemory     bool
	locals        uint64
	namesSegments bool // it has a data count section, so its code may name data segments
}

type signature struct {
	params, results uint32
	block           []byte // the type of a block with the same results
}

func (m *rewriter) work() uint32    { return m.guestGlobals }
func (m *rewriter) stack() uint32   { return m.guestGlobals + 1 }
func (m *rewriter) scratch() uint32 { return m.guestGlobals + 2 }

// emptyType is that of the addedExports.
func (m *rewriter) emptyType() uint32 { return m.visitType + 1 }

// function moves a function's index past the visit import.
func (m *rewriter) function(r *wasm.Reader, out []byte) []byte {
	index := r.U32()
	if uint64(index) >= uint64(m.imported)+uint64(len(m.defined)) {
		r.Failf("function %d does not exist", index)
	}
	if index >= m.imported {
		index++
	}
	return wasm.AppendU32(out, index)
}

func (m *rewriter) global(r *wasm.Reader) uint32 {
	index := r.U32()
	if index >= m.guestGlobals {
		r.Failf("global %d does not exist", index)
	}
	return index
}

// valueType reads a type that is one byte long, as all of WebAssembly 2.0's are.
func valueType(r *wasm.Reader) byte {
	t := r.Byte()
	if !isValueType(t) {
		r.Failf("type %#x is not supported", t)
	}
	return t
}

func isValueType(t byte) bool { return 0x7B <= t && t <= 0x7F || t == 0x70 || t == 0x6F }

func valueTypes(r *wasm.Reader) []byte {
	types := make([]byte, r.Count())
	for i := range types {
		types[i] = valueType(r)
	}
	return types
}

func (m *rewriter) types(r *wasm.Reader) []byte {
	n := r.Count()
	own := r.Rest
	m.visitType = n
	added, next := []byte{wasm.TypeFunc, 1, wasm.TypeI32, 1, wasm.TypeI32, wasm.TypeFunc, 0, 0}, m.emptyType()+1
	for range n {
		if r.Byte() != wasm.TypeFunc {
			r.Failf("only function types are supported")
		}
		params, results := valueTypes(r), valueTypes(r)
		block := results
		if len(results) == 0 {
			block = []byte{wasm.TypeEmpty}
		} else if len(results) > 1 {
			block, added = wasm.AppendSigned(nil, int64(next)), wasm.AppendSized(append(added, wasm.TypeFunc, 0), results)
			next++
		}
		m.signatures = append(m.signatures, signature{uint32(len(params)), uint32(len(results)), block})
	}
	return append(append(wasm.AppendU32(nil, next), r.Since(own)...), added...)
}

// typeIndex reads the index of one of the original's types.
func (m *rewriter) typeIndex(r *wasm.Reader) uint32 {
	index := r.U32()
	if index >= m.visitType {
		r.Failf("type %d does not exist", index)
	}
	return index
}

func (m *rewriter) functions(r *wasm.Reader) []byte {
	n := r.Count()
	own := r.Rest
	for range n {
		m.defined = append(m.defined, m.typeIndex(r))
	}
	out := append(wasm.AppendU32(nil, n+uint32(len(addedExports))), r.Since(own)...)
	for range addedExports {
		out = wasm.AppendU32(out, m.emptyType())
	}
	return out
}

func limits(r *wasm.Reader) (minimum, maximum uint32) {
	switch r.Byte() {
	case 0:
		return r.U32(), 1<<32 - 1
	case 1:
		return r.U32(), r.U32()
	}
	r.Failf("shared and 64-bit memories and tables are not supported")
	return 0, 0
}

func (m *rewriter) tables(r *wasm.Reader) []byte {
	n := r.Count()
	out := wasm.AppendU32(nil, n)
	for range n {
		element := valueType(r)
		minimum, maximum := limits(r)
		if n > maxTables || minimum > maxTableEntries {
			r.Failf("the module's tables are over the limit of %d, with %d entries each", maxTables, maxTableEntries)
		}
		out = wasm.AppendU32(wasm.AppendU32(append(out, element, 1), minimum), min(maximum, maxTableEntries))
	}
	return out
}

func (m *rewriter) memories(r *wasm.Reader) []byte {
	all := r.Rest
	for range r.Count() {
		pages, _ := limits(r)
		m.Memory, m.hasMemory = m.Memory+uint64(pages)*pageSize, true
	}
	return all
}

func (m *rewriter) globals(r *wasm.Reader) []byte {
	n := r.Count()
	var out, shadows []byte
	for i := range n {
		global := m.constant(r, []byte{valueType(r), r.Byte()})
		if out = append(out, global...); global[1] != 0 {
			m.mutable, shadows = append(m.mutable, i), append(shadows, global...)
		}
	}
	m.guestGlobals = n
	for _, initial := range []uint32{Work, stackUnits, 0, 0, 0} {
		out = append(wasm.AppendSigned(append(out, wasm.TypeI32, 1, wasm.OpI32Const), int64(initial)), wasm.OpEnd)
	}
	return slices.Concat(wasm.AppendU32(nil, m.shadow(len(m.mutable))), out, shadows)
}

func (m *rewriter) elements(r *wasm.Reader) []byte {
	const passive, explicit, expressions = 1, 2, 4
	n := r.Count()
	out := wasm.AppendU32(nil, n)
	for range n {
		flags := r.U32()
		out = wasm.AppendU32(out, flags)
		if flags&passive == 0 {
			if flags&explicit != 0 {
				out = wasm.AppendU32(out, r.U32())
			}
			out = m.constant(r, out)
		}
		if flags&expressions != 0 && flags&(passive|explicit) != 0 {
			out = append(out, valueType(r))
		} else if flags&(passive|explicit) != 0 {
			out = append(out, r.Byte())
		}
		entries := r.Count()
		out = wasm.AppendU32(out, entries)
		for range entries {
			if flags&expressions != 0 {
				out = m.constant(r, out)
			} else {
				out = m.function(r, out)
			}
		}
	}
	return out
}

// constant copies an expression of one instruction.
func (m *rewriter) constant(r *wasm.Reader, out []byte) []byte {
	mark := r.Rest
	switch op := r.Byte(); op {
	case wasm.OpRefFunc:
		out = m.function(r, append(out, op))
	case wasm.OpI32Const, wasm.OpI64Const, wasm.OpF32Const, wasm.OpF64Const, wasm.OpVector, wasm.OpRefNull, wasm.OpGlobalGet:
		m.immediates(r, op)
		out = append(out, r.Since(mark)...)
	default:
		r.Failf("instruction %#x is not a constant", op)
	}
	if r.Byte() != wasm.OpEnd {
		r.Failf("a constant expression is longer than one instruction")
	}
	return append(out, wasm.OpEnd)
}
