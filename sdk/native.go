//go:build !wasip1

package sdk

import "encoding/json"

// hostFunction is the name of an import. Outside WebAssembly only a [FakeHost] can answer.
type hostFunction string

func (f hostFunction) call(request []byte) []byte {
	call := faking.Load()
	if call == nil {
		return refuse(Errorf(CodeUnsupported, "Capabilities work only inside Proviso, or in a test inside sdk.FakeCall."))
	}
	result, err := call.answer(f, request)
	if err != nil {
		return refuse(err)
	}
	reply, err := json.Marshal(map[string]any{"ok": result})
	if err != nil {
		return refuse(err)
	}
	return reply
}

func buffer(length int) []byte { return make([]byte, length) }

func recycle([]byte) {}
