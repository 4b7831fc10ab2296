// Package meter rewrites a WebAssembly module so that the host can stop it.
//
// The rewritten module counts its work down at every function entry, loop
// header and bulk copy, and calls the host when the count runs out. That call
// is where a deadline is noticed, and where Go's collector gets its turn. The
// module also counts its stack, and its tables are given a maximum size.
//
// The rewriter also decides what the module is linked to: see [GuardModule] and [InitExport].
// It lets the host put an instance back as it was: see [SaveExport].
//
// The counters are new globals and the host call is a new import. Every index
// in the original is checked or moved, so that it can name none of them. An
// instruction outside WebAssembly 2.0 is refused.
package meter

import (
	"fmt"

	"github.com/proviso-mcp/proviso/host/internal/base/wasm"
)

// Work is what a module does between two visits: well under a millisecond of
// ordinary code, and some tens of milliseconds at worst.
const Work = 200_000

const (
	stackUnits      = 1 << 19 // a frame costs 8, and one for each local: about 20,000 frames of Go
	maxTables       = 4
	maxTableEntries = 1 << 18
	maxLocals       = 50_000
	maxTotalLocals  = 10_000_000
)

const sectionIDs = wasm.SectionDataCount + 1

// Module is a rewritten module.
type Module struct {
	Binary []byte
	// Memory is the size in bytes that its linear memory starts with.
	Memory uint64
	// Imports and Exports are the functions that the original imports and exports.
	Imports []Import
	Exports []string
	// HasStart reports that the original has a start section, which is now StartExport.
	HasStart bool
}

// Rewrite returns the metered form of a module, without its custom sections.
func Rewrite(module []byte) (Module, error) {
	sections, err := splitSections(module)
	if err != nil {
		return Module{}, err
	}
	m := &rewriter{start: sections[wasm.SectionStart]}
	out := append(make([]byte, 0, len(module)*3/2), wasm.Header...)
	for _, step := range []struct {
		id      byte
		rewrite func(*wasm.Reader) []byte
	}{
		{wasm.SectionType, m.types}, {wasm.SectionImport, m.imports}, {wasm.SectionFunction, m.functions},
		{wasm.SectionTable, m.tables}, {wasm.SectionMemory, m.memories}, {wasm.SectionGlobal, m.globals},
		{wasm.SectionExport, m.exports}, {wasm.SectionElement, m.elements},
		{wasm.SectionDataCount, m.dataCount}, {wasm.SectionCode, m.code}, {wasm.SectionData, m.data},
	} {
		if sections[step.id] == nil {
			continue
		}
		r := &wasm.Reader{Rest: sections[step.id]}
		content := step.rewrite(r)
		if len(r.Rest) > 0 {
			r.Failf("section %d is longer than its contents", step.id)
		}
		if r.Err != nil {
			return Module{}, r.Err
		}
		out = wasm.AppendSized(append(out, step.id), content)
	}
	m.Binary = out
	return m.Module, nil
}

// splitSections returns sections by id. Those that the rewriter adds to are always present.
func splitSections(module []byte) ([sectionIDs][]byte, error) {
	var sections [sectionIDs][]byte
	r := wasm.Sections(module)
	for len(r.Rest) > 0 {
		switch id, content := r.Byte(), r.Sized(); {
		case id == wasm.SectionCustom:
		case id >= sectionIDs || sections[id] != nil:
			return sections, fmt.Errorf("section %d is repeated or not supported", id)
		default:
			sections[id] = content
		}
	}
	for _, id := range []int{
		wasm.SectionType, wasm.SectionImport, wasm.SectionFunction, wasm.SectionGlobal, wasm.SectionExport, wasm.SectionCode,
	} {
		if sections[id] == nil {
			sections[id] = []byte{0}
		}
	}
	return sections, r.Err
}
