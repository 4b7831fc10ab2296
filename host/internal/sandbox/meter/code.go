package meter

import "github.com/proviso-mcp/proviso/host/internal/base/wasm"

const noLocals = 0

func (m *rewriter) code(r *wasm.Reader) []byte {
	n := r.Count()
	if int(n) != len(m.defined) {
		r.Failf("the module declares %d functions and defines %d", len(m.defined), n)
		return nil
	}
	out := wasm.AppendU32(make([]byte, 0, len(r.Rest)*5/4), n+uint32(len(addedExports)))
	var body []byte
	for _, index := range m.defined {
		inner := &wasm.Reader{Rest: r.Sized()}
		if body = m.body(inner, body[:0], m.signatures[index]); inner.Err != nil {
			r.Fail(inner.Err)
			return nil
		}
		out = wasm.AppendSized(out, body)
	}
	for _, added := range [len(addedExports)][]byte{{noLocals, wasm.OpEnd}, m.saveBody(), m.restoreBody()} {
		out = wasm.AppendSized(out, added)
	}
	return out
}

// body wraps a function in a block and turns its returns into branches, so
// that it has one exit at which to give its stack back.
func (m *rewriter) body(r *wasm.Reader, out []byte, sig signature) []byte {
	// A long function may run much code between two checks, so it pays more.
	cost := 1 + uint32(len(r.Rest)/256)
	mark := r.Rest
	frame := 8 + cost + m.countLocals(r, sig)
	out = append(out, r.Since(mark)...)
	out = m.visitIfSpent(adjust(adjust(out, m.stack(), wasm.OpI32Sub, frame), m.work(), wasm.OpI32Sub, cost))
	out = append(append(out, wasm.OpBlock), sig.block...)

	for depth := uint32(1); depth > 0 && r.Err == nil; {
		mark = r.Rest
		switch op := r.Byte(); op {
		case wasm.OpCall, wasm.OpRefFunc:
			out = m.function(r, append(out, op))
		case wasm.OpReturn:
			out = wasm.AppendU32(append(out, wasm.OpBr), depth-1)
		case wasm.OpMisc:
			bulk, changesTables := miscImmediates(r)
			if bulk {
				out = m.chargeByLength(out)
			}
			if changesTables {
				out = m.markTablesChanged(out)
			}
			out = append(out, r.Since(mark)...)
		default:
			m.immediates(r, op)
			out = append(out, r.Since(mark)...)
			switch op {
			case wasm.OpBlock, wasm.OpIf:
				depth++
			case wasm.OpLoop:
				depth++
				out = m.visitIfSpent(adjust(out, m.work(), wasm.OpI32Sub, cost))
			case wasm.OpTableSet:
				out = m.markTablesChanged(out)
			case wasm.OpEnd:
				depth--
			}
		}
	}
	if len(r.Rest) > 0 {
		r.Failf("a function goes on after its end")
	}
	return append(adjust(out, m.stack(), wasm.OpI32Add, frame), wasm.OpEnd)
}

func (m *rewriter) countLocals(r *wasm.Reader, sig signature) uint32 {
	locals := uint64(sig.params)
	for range r.Count() {
		locals += uint64(r.U32())
		valueType(r)
	}
	if m.locals += locals; locals > maxLocals || m.locals > maxTotalLocals {
		r.Failf("the module has too many local variables")
		return 0
	}
	return uint32(locals)
}

func get(out []byte, global uint32) []byte {
	return wasm.AppendU32(append(out, wasm.OpGlobalGet), global)
}
func set(out []byte, global uint32) []byte {
	return wasm.AppendU32(append(out, wasm.OpGlobalSet), global)
}

// adjust writes: global = global op amount.
func adjust(out []byte, global uint32, op byte, amount uint32) []byte {
	out = wasm.AppendSigned(append(get(out, global), wasm.OpI32Const), int64(amount))
	return set(append(out, op), global)
}

// visitIfSpent writes: if work|stack < 0 { work = visit(stack) }.
func (m *rewriter) visitIfSpent(out []byte) []byte {
	out = append(get(get(out, m.work()), m.stack()), wasm.OpI32Or, wasm.OpI32Const, 0, wasm.OpI32LtS, wasm.OpIf, wasm.TypeEmpty)
	out = wasm.AppendU32(append(get(out, m.stack()), wasm.OpCall), m.imported)
	return append(set(out, m.work()), wasm.OpEnd)
}

// chargeByLength takes one unit of work for each 64 of the length on top of the stack.
func (m *rewriter) chargeByLength(out []byte) []byte {
	out = get(get(set(out, m.scratch()), m.work()), m.scratch())
	out = set(append(out, wasm.OpI32Const, 6, wasm.OpI32ShrU, wasm.OpI32Sub), m.work())
	return get(m.visitIfSpent(out), m.scratch())
}
