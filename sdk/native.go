//go:build !wasip1

package sdk

// hostFunction stands in for an import outside WebAssembly, where there is no host.
type hostFunction string

func (hostFunction) call([]byte) []byte {
	return []byte(`{"error":{"code":"UNSUPPORTED","message":"Capabilities work only inside Proviso."}}`)
}

func buffer(length int) []byte { return make([]byte, length) }

func recycle([]byte) {}
