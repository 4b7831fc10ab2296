package meter

import "github.com/proviso-mcp/proviso/host/internal/base/wasm"

// The exports through which the host keeps and restores what it cannot reach from outside a module.
const (
	// SaveExport copies each mutable global, and the size of the memory, to a shadow that the module cannot name.
	SaveExport = reservedPrefix + "save"
	// RestoreExport copies the globals back, and asks for one more page if the memory has grown, which lets
	// the host's allocator hand back a shorter one. It traps unless the memory then has its saved size,
	// and if a table or a segment has changed, since those have no shadows.
	RestoreExport = reservedPrefix + "restore"
)

// The globals that follow the meter's counters. The shadows come last.
func (m *rewriter) tablesChanged() uint32 { return m.guestGlobals + 3 }
func (m *rewriter) savedPages() uint32    { return m.guestGlobals + 4 }
func (m *rewriter) shadow(n int) uint32   { return m.guestGlobals + 5 + uint32(n) }

// markTablesChanged goes before each instruction that changes a table or drops a segment.
func (m *rewriter) markTablesChanged(out []byte) []byte {
	return set(append(out, wasm.OpI32Const, 1), m.tablesChanged())
}

func (m *rewriter) saveBody() []byte {
	out := set([]byte{noLocals, wasm.OpI32Const, 0}, m.tablesChanged())
	for n, global := range m.mutable {
		out = set(get(out, global), m.shadow(n))
	}
	if m.hasMemory {
		out = set(append(out, wasm.OpMemorySize, 0), m.savedPages())
	}
	return append(out, wasm.OpEnd)
}

func (m *rewriter) restoreBody() []byte {
	when := func(condition []byte, then ...byte) []byte {
		return append(append(append(condition, wasm.OpIf, wasm.TypeEmpty), then...), wasm.OpEnd)
	}
	grown := func(out []byte) []byte {
		return append(get(append(out, wasm.OpMemorySize, 0), m.savedPages()), wasm.OpI32Ne)
	}

	out := when(get([]byte{noLocals}, m.tablesChanged()), wasm.OpUnreachable)
	for n, global := range m.mutable {
		out = set(get(out, m.shadow(n)), global)
	}
	if m.hasMemory {
		out = when(grown(out), wasm.OpI32Const, 1, wasm.OpMemoryGrow, 0, wasm.OpDrop)
		out = when(grown(out), wasm.OpUnreachable)
	}
	return append(out, wasm.OpEnd)
}
