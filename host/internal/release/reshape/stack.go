package reshape

import (
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/wasm"
)

// slot is the size of a return address. A reshaped function keeps localSP that far below the stack pointer,
// so that all that it touches on the stack, the address that it pushes for a call too, is at an offset from it.
const slot = 8

// maxArgumentBytes is how far past its frame a function is taken to reach. With unsafe it
// can name an address outside the memory, on a path that it never takes.
const maxArgumentBytes = 512

var push = []instruction{{opMoveSP, -slot}, plain(opGetSP), anyOf(wasm.OpI64Const), plain(wasm.OpI64Store)}

// isCall reports whether code starts by pushing a return address and calling a Go function, directly or not.
func isCall(code []instruction) bool {
	return startsWith(code, push...) && (startsWith(code[len(push):], constant(0), anyOf(wasm.OpCall)) ||
		startsWith(code[len(push):], instruction{wasm.OpI64Const, 16}, plain(wasm.OpI64ShrU)))
}

// fixStackPointer rewrites the segments so that localSP changes only in the prologue, and finds which can be resumed.
// It fails if the function does more with the stack pointer than to make its frame, call and return.
func (f *function) fixStackPointer() bool {
	first, frame := &f.segments[0], int64(0)
	for i, in := range first.code {
		if in.op == opMoveSP && in.arg < 0 && !isCall(first.code[i:]) {
			var t translator
			if !t.translate(first.code[:i]) {
				return false
			}
			t.add(get(localSP), constant(in.arg), plain(wasm.OpI32Add), set(localSP))
			t.setGlobal(slot)
			f.prologue, first.code, frame = t.out, first.code[i+1:], -in.arg
			break
		}
	}
	afterCall := true // of this function
	for i := range f.segments {
		s := &f.segments[i]
		// A function resumes after a call or, once it has recovered from a panic, at the call that runs its defers.
		// That call starts a segment, and any other that does is taken for it.
		s.resumable = afterCall || isCall(s.code)
		afterCall = len(s.code) > 0 && s.code[len(s.code)-1].op == opUnwindIf
		t := translator{out: make([]instruction, 0, len(s.code)+8)}
		if !t.translate(s.code) {
			return false
		}
		s.code, s.usesStack = t.out, t.reach > 0
		f.reach, f.tailCalls = max(f.reach, t.reach), f.tailCalls || t.tailCalls
	}
	f.reach = min(f.reach, 2*slot+frame+maxArgumentBytes)
	return true
}

// translator rewrites one segment.
type translator struct {
	out       []instruction
	operands  []int // for each operand, the index in out of the opGetSP that it is, or else -1
	calling   bool  // a return address has been pushed
	popped    int64 // bytes, on the way to a return
	reach     int64
	tailCalls bool
}

func (t *translator) translate(code []instruction) bool {
	for i, in := range code {
		switch {
		case isCall(code[i:]):
			t.setGlobal(0)
			t.calling = true
		case in.op == opMoveSP && in.arg > 0:
			t.popped += in.arg
			if !startsWith(code[i+1:], anyOf(opMoveSP)) {
				t.setGlobal(slot + t.popped)
			}
		case in.op == opReloadSP && t.calling:
			callee := code[i-1]
			if t.calling = false; callee.op == wasm.OpCallIndirect {
				callee.arg = -1
			}
			t.add(instruction{opReturned, callee.arg})
		case in.op == opReloadSP:
			t.tailCalls = t.tailCalls || startsWith(code[i+1:], plain(wasm.OpReturn))
		case in.op == opMoveSP, in == set(localSP), in == instruction{wasm.OpLocalTee, localSP},
			in == instruction{wasm.OpGlobalSet, globalSP}:
			return false // it switches stacks, or pushes something else
		case in.op == opUnwindIf && (len(t.out) == 0 || t.out[len(t.out)-1].op != opReturned):
			return false // after a call that was not recognised
		case t.popped > 0 && !slices.Contains([]byte{wasm.OpI32Const, wasm.OpCall, wasm.OpReturn}, in.op):
			return false // it goes on without its frame
		default:
			t.step(in)
		}
	}
	return t.popped == 0 && !t.calling
}

// step adds an ordinary instruction, and follows its operands to find the accesses that are to the stack.
func (t *translator) step(in instruction) {
	switch op := in.op; {
	case op == opGetSP:
		if !t.calling {
			in.arg += slot
		}
		t.operands = append(t.operands, len(t.out))
	case isAccess(op) && op >= wasm.OpI32Store:
		t.pop()
		in = t.access(in)
	case isAccess(op):
		in = t.access(in)
		t.compute(0)
	case op == wasm.OpLocalGet, op == wasm.OpGlobalGet, wasm.OpI32Const <= op && op <= wasm.OpF64Const:
		t.compute(0)
	case op == wasm.OpLocalTee, isUnary(op):
		t.compute(1)
	case isArithmetic(op):
		t.compute(2)
	case op == wasm.OpSelect:
		t.compute(3)
	case op == wasm.OpLocalSet, op == wasm.OpGlobalSet:
		t.pop()
	case op == wasm.OpReturn:
		t.popped, t.operands = 0, nil
	default:
		t.operands = nil // an opGetSP among them stays one, which is right and only slower
	}
	t.add(in)
}

// access makes a load or store whose address is on the stack use localSP itself.
func (t *translator) access(in instruction) instruction {
	if at := t.pop(); at >= 0 {
		in.arg += t.out[at].arg
		t.out[at], t.reach = get(localSP), max(t.reach, in.arg+accessBytes(in.op))
	}
	return in
}

// compute replaces some operands with a result.
func (t *translator) compute(operands int) {
	t.operands = append(t.operands[:max(0, len(t.operands)-operands)], -1)
}

func (t *translator) pop() (at int) {
	if len(t.operands) == 0 {
		return -1
	}
	at, t.operands = t.operands[len(t.operands)-1], t.operands[:len(t.operands)-1]
	return at
}

func (t *translator) add(code ...instruction) { t.out = append(t.out, code...) }

// setGlobal sets globalSP at a distance above localSP.
func (t *translator) setGlobal(above int64) {
	t.add(instruction{opGetSP, above}, instruction{wasm.OpGlobalSet, globalSP})
}
