package meter

import (
	"errors"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/wasm"
)

// ScriptSection names the custom section in which a module that is an interpreter carries its script.
const ScriptSection = "proviso:script"

// CutScript returns a module without any ScriptSection, and the content of its last one.
// It finds none in a module that is malformed, which Rewrite then refuses.
func CutScript(module []byte) (code, script []byte, found bool) {
	kept, r := [][]byte{[]byte(wasm.Header)}, wasm.Sections(module)
	for len(r.Rest) > 0 && len(kept) <= sectionIDs {
		mark := r.Rest
		id, content := r.Byte(), &wasm.Reader{Rest: r.Sized()}
		if id == wasm.SectionCustom && string(content.Sized()) == ScriptSection {
			script, found = content.Rest, true
		} else if id != wasm.SectionCustom {
			kept = append(kept, r.Since(mark))
		}
	}
	if len(kept) > sectionIDs || !found || r.Err != nil {
		return nil, nil, false
	}
	return slices.Concat(kept...), script, true
}

// WithScript returns an interpreter with a script added, and with its export named entry under each of these names instead.
func WithScript(interpreter, script []byte, entry string, names []string) ([]byte, error) {
	out, r, renamed := []byte(wasm.Header), wasm.Sections(interpreter), false
	for len(r.Rest) > 0 && r.Err == nil {
		id, content := r.Byte(), r.Sized()
		if id == wasm.SectionExport {
			content, renamed = exportAs(&wasm.Reader{Rest: content}, entry, names)
		}
		out = wasm.AppendSized(append(out, id), content)
	}
	if r.Err != nil || !renamed {
		return nil, errors.New("the interpreter is not a module that exports " + entry)
	}
	return wasm.AppendSized(append(out, wasm.SectionCustom), append(appendName(nil, ScriptSection), script...)), nil
}

func exportAs(r *wasm.Reader, entry string, names []string) (section []byte, found bool) {
	n := r.Count()
	section = wasm.AppendU32(nil, n-1+uint32(len(names)))
	for range n {
		mark := r.Rest
		if name, _, index := string(r.Sized()), r.Byte(), r.U32(); name == entry {
			for _, alias := range names {
				section = appendFunction(section, alias, index)
			}
			found = true
		} else {
			section = append(section, r.Since(mark)...)
		}
	}
	return section, found && r.Err == nil
}
