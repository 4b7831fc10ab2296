// Package reshape rewrites the module that Go's linker writes, so that wazero compiles it to less and faster code.
//
// Go must be able to leave a function at any call and to re-enter it there, which is how it switches goroutines
// and grows their stacks. So it cuts each function into segments, and reaches every one of them through a single
// table, from one loop: each jump stores a number and goes back to the top. It also reads its stack pointer again
// after each call. wazero must then assume that any segment can follow any other, and check the bounds of every
// access to the stack.
//
// A reshaped function jumps straight to its target, and has a loop where the Go code has one. Only the places
// where the runtime can re-enter it are still reached by number. Its stack pointer is constant, and is checked once.
//
// This is a step of building a plugin, and no part of the sandbox, which meters the result like any other module.
package reshape

import "github.com/proviso-mcp/proviso/host/internal/base/wasm"

// Module returns a module of Go's with its functions reshaped.
// Any function that is not as the compiler writes them, as some in assembly are not, stays as it is.
func Module(module []byte) ([]byte, error) {
	r, out := wasm.Sections(module), []byte(wasm.Header)
	var imported uint32 // functions, which are all that Go imports
	for len(r.Rest) > 0 {
		id, content := r.Byte(), r.Sized()
		section := &wasm.Reader{Rest: content}
		switch id {
		case wasm.SectionImport:
			imported = section.Count()
		case wasm.SectionCode:
			content = codeSection(section, imported)
		}
		if section.Err != nil {
			return nil, section.Err
		}
		out = wasm.AppendSized(append(out, id), content)
	}
	return out, r.Err
}

func codeSection(r *wasm.Reader, imported uint32) []byte {
	n := r.Count()
	bodies, functions := make([][]byte, n), make([]*function, n)
	steady := map[int64]bool{} // by index, the functions that move the stack only by unwinding
	for i := range n {
		bodies[i] = r.Sized()
		if f, ok := parse(bodies[i]); ok && f.fixStackPointer() {
			functions[i], steady[int64(imported+i)] = f, !f.tailCalls
		}
	}
	out := wasm.AppendU32(nil, n)
	for i, f := range functions {
		if f != nil {
			bodies[i] = f.encode(steady)
		}
		out = wasm.AppendSized(out, bodies[i])
	}
	return out
}
