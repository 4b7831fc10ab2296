package main

//go:wasmimport extism:host/env input_offset
func inputOffset() uint64

//go:wasmimport extism:host/env output_set
func outputSet(block, length uint64)

//go:wasmimport extism:host/env error_set
func errorSet(block uint64)

//go:wasmimport extism:host/env alloc
func alloc(length uint64) uint64

//go:wasmimport extism:host/env length
func length(block uint64) uint64

//go:wasmimport extism:host/env load_u8
func load(address uint64) uint32

//go:wasmimport extism:host/env store_u8
func store(address uint64, value uint32)

//go:wasmimport extism:host/env config_get
func configGet(key uint64) uint64

//go:wasmimport extism:host/env http_request
func httpRequest(request, body uint64) uint64

//go:wasmimport extism:host/env http_status_code
func httpStatus() int32

//go:wasmimport extism:host/user create_elicitation
func elicit(form uint64) uint64

//go:wasmimport extism:host/user list_roots
func listRoots() uint64

//go:wasmimport extism:host/user get_keyring_secret
func keyringSecret(which uint64) uint64

//go:wasmimport extism:host/user notify_logging_message
func logMessage(entry uint64)

//go:wasmimport extism:host/user notify_progress
func progress(report uint64)

//go:wasmimport extism:host/user notify_resource_updated
func resourceUpdated(resource uint64)

//go:wasmimport extism:host/user notify_tool_list_changed
func toolListChanged()

func share(s string) uint64 {
	block := alloc(uint64(len(s)))
	for i := range len(s) {
		store(block+uint64(i), uint32(s[i]))
	}
	return block
}

func take(block uint64) string {
	data := make([]byte, length(block))
	for i := range data {
		data[i] = byte(load(block + uint64(i)))
	}
	return string(data)
}

func output(s string) int32 {
	outputSet(share(s), uint64(len(s)))
	return 0
}
