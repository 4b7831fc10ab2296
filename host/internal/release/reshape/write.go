package reshape

import (
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/wasm"
)

// The two outermost blocks. After one the function reports that it is unwinding, and after the other it traps.
const (
	unwindLabel = iota
	trapLabel
)

// label is an open block. A branch to it reaches the start of a part, if it has one.
type label struct {
	op byte // the instruction that began it, or its present arm
	to *part
}

// writer encodes a function's instructions, in the forms that wazero does best with.
type writer struct {
	*function
	steady   map[int64]bool
	labels   []label
	branched bool // the last instruction was a br
	out      []byte
}

// put encodes WebAssembly's own instructions, as they are.
func (w *writer) put(code ...instruction) {
	for _, in := range code {
		w.out, w.branched = in.appendTo(w.out), in.op == wasm.OpBr
	}
}

// write encodes instructions and sequences, and follows the blocks that they open and close.
func (w *writer) write(code ...instruction) {
	for i := 0; i < len(code); i++ {
		switch in := code[i]; {
		case in.op == opGetSP:
			if w.put(get(localSP)); in.arg != 0 {
				w.put(constant(in.arg), plain(wasm.OpI32Add))
			}
		case in.op == opJump:
			to := w.labelOf(int(in.arg))
			if w.labels[to].to.region {
				w.put(constant(w.segments[in.arg].pc), set(localPC))
			}
			w.leave(wasm.OpBr, to)
		case in.op == opReturned:
			// Go allows a stack to move during a call that then returns as usual. That counts as unwinding,
			// so the runtime resumes the function, by the address that the call popped, with the new pointer.
			if !w.steady[in.arg] {
				w.write(instruction{wasm.OpGlobalGet, globalSP}, instruction{opGetSP, slot}, plain(wasm.OpI32Ne))
				w.put(plain(wasm.OpI32Or))
			}
		case in.op == opUnwindIf:
			w.leave(wasm.OpBrIf, unwindLabel)
		case in.op == wasm.OpUnreachable:
			w.leave(wasm.OpBr, trapLabel) // each trap is 45 bytes of machine code
		case startsWith(code[i:], plain(wasm.OpI32Eqz), beginning(wasm.OpIf), anyOf(opJump), plain(wasm.OpEnd)):
			// wazero joins a comparison with the branch only if nothing lies between them.
			w.write(beginning(wasm.OpIf), plain(wasm.OpElse))
			i++
		case in.op == wasm.OpMisc && memories(in.arg) > 0:
			w.put(in)
			w.checkFrame() // the sandbox's meter puts an if here
		case in.op == wasm.OpEnd:
			w.end()
		case in.op == wasm.OpElse:
			w.labels[len(w.labels)-1].op = in.op
			w.put(in)
		case opensBlock(in.op):
			w.labels = append(w.labels, label{op: in.op})
			w.put(in)
		default:
			w.put(in)
		}
	}
}

// checkFrame reads the last byte that the function uses of the stack. wazero then checks no access below it.
func (w *writer) checkFrame() {
	if w.reach > 0 {
		w.put(get(localSP), instruction{wasm.OpLocalTee, localSP}, instruction{wasm.OpI32Load8U, w.reach - 1}, plain(wasm.OpDrop))
	}
}

func (w *writer) open(op byte, to part) {
	w.labels = append(w.labels, label{op, &to})
	w.put(beginning(op))
}

// end closes a block. wazero keeps the bounds that it has checked past an if only when that has an else,
// and where paths meet only when the local is set again.
func (w *writer) end() {
	closed, branched := w.labels[len(w.labels)-1], w.branched
	if w.labels = w.labels[:len(w.labels)-1]; closed.op == wasm.OpIf {
		w.put(plain(wasm.OpElse))
	}
	if w.put(plain(wasm.OpEnd)); closed.op == wasm.OpBlock || !branched {
		w.put(get(localSP), set(localSP))
	}
}

// labelOf returns the label of the loop that starts at a segment, or of the part ahead that holds it.
func (w *writer) labelOf(segment int) int {
	for i, l := range slices.Backward(w.labels) {
		if l.to != nil && (l.to.first == segment || l.op == wasm.OpBlock && l.to.first < segment && segment <= l.to.last) {
			return i
		}
	}
	panic("reshape: a jump has no label")
}

// leave branches to a label, by its index from the outermost.
func (w *writer) leave(op byte, label int) { w.put(instruction{op, int64(len(w.labels) - 1 - label)}) }
