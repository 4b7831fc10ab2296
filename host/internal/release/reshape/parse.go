package reshape

import (
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/wasm"
)

const (
	maxPC = 1 << 16 // above every place in a function
	// maxSegments keeps Go's table in a function so long that testing for each place in turn would be slower.
	maxSegments = 2000
)

// function is a Go function, cut where the compiler cut it.
type function struct {
	locals   []byte // their declarations
	segments []segment

	// These are set by fixStackPointer.
	prologue  []instruction // it checks the stack and makes the frame
	reach     int64         // the bytes of the stack that the function uses, with its arguments and results
	tailCalls bool
}

// segment is a basic block, or the part of one up to a call.
type segment struct {
	code       []instruction
	pc, nextPC int64 // the values of localPC that enter it
	resumable  bool  // the runtime may enter the function here; at any other place, it traps
	usesStack  bool
}

var reloadSP = []instruction{{wasm.OpGlobalGet, globalSP}, set(localSP)}

// parse takes apart a function of this form, whose outer block and loop are there only if they are used:
//
//	block; loop; block...; br_table localPC; end; segment; end; ...; segment; end; unreachable; end; i32.const 1
func parse(body []byte) (*function, bool) {
	r := &wasm.Reader{Rest: body}
	for range r.Count() {
		r.U32()
		r.Byte()
	}
	f := &function{locals: r.Since(body)}
	code, table := decode(r)
	if r.Err != nil || !startsWith(code, reloadSP...) || !slices.IsSorted(table) {
		return nil, false
	}
	code = code[len(reloadSP):]
	opened := slices.IndexFunc(code, func(in instruction) bool { return !opensBlock(in.op) })
	dispatch := []instruction{get(localPC), plain(wasm.OpBrTable), plain(wasm.OpEnd)}
	if opened < 0 || !startsWith(code[opened:], dispatch...) || int(table[len(table)-1]) >= min(opened, maxSegments) {
		return nil, false
	}
	f.segments = make([]segment, table[len(table)-1]+1)
	for i, next := len(f.segments)-1, maxPC; i >= 0; i-- {
		pc, _ := slices.BinarySearch(table, uint32(i))
		f.segments[i].pc, f.segments[i].nextPC, next = int64(pc), int64(next), pc
	}
	return f, f.cut(code[opened+len(dispatch):], code[:opened-len(f.segments)], table)
}

// cut fills the segments. Around them are the blocks of outer, and table has the segment for each value of localPC.
func (f *function) cut(code, outer []instruction, table []uint32) bool {
	at, depth := 0, int64(0) // the segment, and the blocks that are open inside it
	// leaves reports whether a branch goes to the loop or to the block around the segments.
	leaves := func(branch instruction, op byte) bool {
		later := len(f.segments) - 1 - at
		i := len(outer) - 1 - (int(branch.arg-depth) - later)
		return 0 <= i && i < len(outer) && outer[i].op == op
	}
	out, start := make([]instruction, 0, len(code)), 0
	for len(code) > 0 {
		next, length := stackSequence(code)
		switch {
		case startsWith(code, anyOf(wasm.OpI32Const), set(localPC), anyOf(wasm.OpBr)) && leaves(code[2], wasm.OpLoop):
			to := table[min(uint64(next.arg), uint64(len(table)-1))]
			if next, length = (instruction{opJump, int64(to)}), 3; to == 0 {
				return false // which would run the prologue again
			}
		case next.op == wasm.OpBrIf && leaves(next, wasm.OpBlock):
			next = plain(opUnwindIf)
		case (next.op == wasm.OpBr || next.op == wasm.OpBrIf) && next.arg >= depth:
			return false
		case opensBlock(next.op):
			depth++
		case next.op == wasm.OpEnd && depth > 0:
			depth--
		case next.op == wasm.OpEnd:
			f.segments[at].code, start, code = out[start:], len(out), code[1:]
			if at++; at == len(f.segments) {
				return isEnding(code)
			}
			continue
		}
		out, code = append(out, next), code[length:]
	}
	return false
}

// isEnding reports whether code does nothing but to close the function, and to say that it is unwinding.
func isEnding(code []instruction) bool {
	return !slices.ContainsFunc(code, func(in instruction) bool {
		return in.op != wasm.OpUnreachable && in.op != wasm.OpEnd && in != constant(1)
	})
}

// stackSequence returns the sequence about the stack pointer that code starts with, or else its first instruction.
func stackSequence(code []instruction) (_ instruction, length int) {
	const maxFrame = 1 << 30
	moves := func(op byte) bool {
		return startsWith(code[1:], anyOf(wasm.OpI32Const), plain(op),
			instruction{wasm.OpLocalTee, localSP}, instruction{wasm.OpGlobalSet, globalSP})
	}
	switch {
	case startsWith(code, reloadSP...):
		return plain(opReloadSP), len(reloadSP)
	case code[0] != get(localSP):
		return code[0], 1
	case moves(wasm.OpI32Add):
		return instruction{opMoveSP, code[1].arg}, 5
	case moves(wasm.OpI32Sub):
		return instruction{opMoveSP, -code[1].arg}, 5
	case startsWith(code[1:], plain(wasm.OpI64ExtendI32U), anyOf(wasm.OpI64Const), plain(wasm.OpI64Add),
		plain(wasm.OpI32WrapI64)) && 0 <= code[2].arg && code[2].arg < maxFrame:
		return instruction{opGetSP, code[2].arg}, 5
	}
	return plain(opGetSP), 1
}
