package meter

import (
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/wasm"
)

// The import that the rewritten module calls. It takes the stack that is left,
// which is negative on overflow, and returns the work to do before the next call.
const (
	ImportModule = "proviso:meter"
	ImportName   = "visit"
)

// Every import from ExtismModule is pointed at GuardModule, where the host defines its own
// function of that name. The Extism SDK's functions cannot be overridden, and know none of the host's limits.
const (
	ExtismModule = "extism:host/env"
	GuardModule  = "proviso:env"
)

// The exports through which the host initializes an instance before its first call.
const (
	// StartExport replaces the start section, which would run before Extism's kernel can be reached.
	// It has this name because Extism calls "_start" without initializing the module first.
	StartExport = "_start"
	// InitExport does nothing. Extism initializes a module before the first call of any other export.
	InitExport = reservedPrefix + "init"

	reservedPrefix = "proviso:"
)

// addedExports are the functions that follow those of the original. They take and return nothing.
var addedExports = [...]string{InitExport, SaveExport, RestoreExport}

// Import is a function that the original module imports.
type Import struct {
	Module, Name    string
	Params, Results int
}

func (m *rewriter) imports(r *wasm.Reader) []byte {
	m.imported = r.Count()
	out := wasm.AppendU32(nil, m.imported+1)
	for range m.imported {
		module, name := string(r.Sized()), string(r.Sized())
		if r.Byte() != externFunc || module == ImportModule || module == GuardModule {
			r.Failf("the module cannot import %q from %q", name, module)
		}
		index := m.typeIndex(r)
		if r.Err != nil {
			return nil
		}
		sig := m.signatures[index]
		m.Imports = append(m.Imports, Import{module, name, int(sig.params), int(sig.results)})
		if module == ExtismModule {
			module = GuardModule
		}
		out = appendFunction(appendName(out, module), name, index)
	}
	return appendFunction(appendName(out, ImportModule), ImportName, m.visitType)
}

func (m *rewriter) exports(r *wasm.Reader) []byte {
	n := r.Count()
	var out []byte
	for i, name := range addedExports {
		out = appendFunction(out, name, m.imported+1+uint32(len(m.defined)+i))
	}
	added := uint32(len(addedExports))
	if m.HasStart = m.start != nil; m.HasStart {
		start := &wasm.Reader{Rest: m.start}
		out, added = m.function(start, append(appendName(out, StartExport), externFunc)), added+1
		if start.Err != nil || len(start.Rest) > 0 {
			r.Failf("the start section names no function")
		}
	}
	for range n {
		name, kind := string(r.Sized()), r.Byte()
		switch {
		case strings.HasPrefix(name, reservedPrefix):
			r.Failf("the module cannot export %q", name)
		case name == StartExport && m.HasStart:
			name = reservedPrefix + name // the host never runs a module as a command
		case kind == externFunc:
			m.Exports = append(m.Exports, name)
		}
		out = append(appendName(out, name), kind)
		switch kind {
		case externFunc:
			out = m.function(r, out)
		case externGlobal:
			out = wasm.AppendU32(out, m.global(r))
		default:
			out = wasm.AppendU32(out, r.U32())
		}
	}
	return append(wasm.AppendU32(nil, n+added), out...)
}

func appendName(out []byte, name string) []byte { return wasm.AppendSized(out, []byte(name)) }

// appendFunction writes a function's entry in the import or export section.
func appendFunction(out []byte, name string, index uint32) []byte {
	return wasm.AppendU32(append(appendName(out, name), externFunc), index)
}
