// Package wasm reads and writes the pieces of WebAssembly's binary format.
package wasm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

var errTruncated = errors.New("the module is cut short")

// Reader walks a module, or a part of one. After its first error it is empty, and every read returns zero.
type Reader struct {
	Rest []byte
	Err  error
}

// Sections returns a reader of what follows a module's header. It has failed already if there is no such header.
func Sections(module []byte) *Reader {
	if rest, ok := bytes.CutPrefix(module, []byte(Header)); ok {
		return &Reader{Rest: rest}
	}
	return &Reader{Err: errors.New("the file is not a core WebAssembly module")}
}

// Fail stops the reader, which keeps its first error.
func (r *Reader) Fail(err error) {
	if r.Err == nil {
		r.Err = err
	}
	r.Rest = nil
}

// Failf is Fail with a formatted error.
func (r *Reader) Failf(format string, args ...any) { r.Fail(fmt.Errorf(format, args...)) }

// Take reads n bytes, in place.
func (r *Reader) Take(n uint32) []byte {
	if uint64(n) > uint64(len(r.Rest)) {
		r.Fail(errTruncated)
		return nil
	}
	taken := r.Rest[:n]
	r.Rest = r.Rest[n:]
	return taken
}

// Byte reads one byte.
func (r *Reader) Byte() byte {
	if b := r.Take(1); b != nil {
		return b[0]
	}
	return 0
}

// U32 reads an unsigned number.
func (r *Reader) U32() uint32 {
	value, n := binary.Uvarint(r.Rest)
	if n <= 0 || n > binary.MaxVarintLen32 || value >= 1<<32 {
		r.Failf("the module holds a malformed number")
		return 0
	}
	r.Rest = r.Rest[n:]
	return uint32(value)
}

// Signed reads a signed number of any width, and returns its low 64 bits.
func (r *Reader) Signed() (n int64) {
	for shift := 0; ; shift += 7 {
		b := r.Byte()
		if b < 0x80 {
			return n | int64(int8(b<<1)>>1)<<shift
		}
		n |= int64(b&0x7F) << shift
	}
}

// Count reads a vector's length, which cannot exceed the bytes that remain.
func (r *Reader) Count() uint32 {
	n := r.U32()
	if uint64(n) > uint64(len(r.Rest)) {
		r.Fail(errTruncated)
		return 0
	}
	return n
}

// Sized reads a name, or anything else that is preceded by its size.
func (r *Reader) Sized() []byte { return r.Take(r.U32()) }

// Since returns the bytes that were read since Rest was mark.
func (r *Reader) Since(mark []byte) []byte { return mark[:len(mark)-len(r.Rest)] }
