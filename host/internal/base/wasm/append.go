package wasm

import "encoding/binary"

// AppendU32 writes an unsigned number.
func AppendU32(out []byte, n uint32) []byte { return binary.AppendUvarint(out, uint64(n)) }

// AppendSigned writes a number in the signed encoding, as a constant has it.
func AppendSigned(out []byte, n int64) []byte {
	for ; n < -0x40 || n >= 0x40; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n)&0x7F)
}

// AppendSized writes content after its size.
func AppendSized(out, content []byte) []byte {
	return append(AppendU32(out, uint32(len(content))), content...)
}
