package gogen

import (
	"encoding/json"

	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/contract/abischema"
)

// abiFiles are the repository's generated files: their templates, and the side whose types they use.
var abiFiles = []struct{ path, template, side string }{
	{"host/internal/capability/abi/abi.gen.go", "abi_host.tmpl", hostSide},
	{"sdk/abi.gen.go", "abi_sdk.tmpl", sdkSide},
	{"sdk/abi_native.gen.go", "abi_native.tmpl", sdkSide},
	{"sdk/abi_wasip1.gen.go", "abi_wasip1.tmpl", sdkSide},
	{"host/test/testdata/plugins/forwarder/imports.gen.go", "abi_forwarder.tmpl", sdkSide},
}

// abiFile is what those templates lay out.
type abiFile struct {
	Header           string
	Exports, Imports []function
	Capabilities     []string // those that are fields of sdk.Call, each of a type with that name
	Types            []*declaration
}

// function is an export or a host function. In or Out is "struct{}" if it has none.
type function struct {
	Name, Doc            string
	Exported, Unexported string
	Params, In, Out      string
	Contract             string // the result's shape as JSON, if the host checks it
}

// ABI returns the Go that derives from the ABI, by its path in the repository.
func ABI(abi *abischema.ABI) (map[string][]byte, error) {
	sides := map[string]abiFile{hostSide: newSide(hostSide, abi).layout(), sdkSide: newSide(sdkSide, abi).layout()}
	sources := map[string][]byte{}
	for _, f := range abiFiles {
		source, err := render(f.template, sides[f.side])
		if err != nil {
			return nil, err
		}
		sources[f.path] = source
	}
	return sources, nil
}

func (s *side) layout() abiFile {
	f := abiFile{Header: "// Code generated from schemas/abi*.cue by `task bundle`. DO NOT EDIT.", Types: s.Types}
	for _, export := range s.abi.Exports.Functions {
		f.Exports = append(f.Exports, s.function(export))
	}
	for _, capability := range s.abi.Capabilities {
		if _, apart := capability.Hints["sdk.apart"]; !apart {
			f.Capabilities = append(f.Capabilities, Name(capability.Name))
		}
	}
	for imported := range s.abi.Imports() {
		f.Imports = append(f.Imports, s.function(imported))
	}
	return f
}

func (s *side) function(declared abischema.Function) function {
	f := function{Name: declared.Name, Doc: s.doc(declared.Doc, nil), In: s.of(declared.Request), Out: s.of(declared.Result)}
	f.Exported, f.Unexported = Name(f.Name), unexported(Name(f.Name))
	if s.generic(declared.Request) || s.generic(declared.Result) {
		f.Params = "[T any]"
	}
	if declared.Checked {
		encoded, _ := json.Marshal(unnamed(declared.Result)) // a shape always marshals
		f.Contract = string(encoded)
	}
	return f
}

// unnamed returns a shape without the names and descriptions, on which no check depends.
func unnamed(s *contract.Shape) *contract.Shape {
	if s == nil {
		return nil
	}
	out := *s
	out.Name, out.Item, out.Rest, out.Fields = "", unnamed(s.Item), unnamed(s.Rest), nil
	for _, f := range s.Fields {
		f.Description, f.Shape = "", unnamed(f.Shape)
		out.Fields = append(out.Fields, f)
	}
	return &out
}
