package meter

import (
	"cmp"
	"math"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/wasm"
)

// maxDataGap is the longest run of zeros that takes less of the host's memory than a segment of its own.
const maxDataGap = 64

// segment is data that is copied to a fixed address when the module is instantiated.
type segment struct {
	address uint32
	data    []byte
}

func (s segment) end() uint64 { return uint64(s.address) + uint64(len(s.data)) }

func (m *rewriter) dataCount(r *wasm.Reader) []byte {
	m.namesSegments = true
	return wasm.AppendU32(nil, r.U32())
}

// data checks the segments' sizes, and joins neighbours where that changes nothing. Go's linker
// writes tens of thousands of segments, and wazero keeps a record of each for the module and every instance.
func (m *rewriter) data(r *wasm.Reader) []byte {
	const passive, explicit = 1, 2
	original, joinable := r.Rest, !m.namesSegments
	n := r.Count()
	segments := make([]segment, 0, min(n, 100_000)) // Go's linker writes no more, and n is not yet checked
	var offset []byte
	for range n {
		flags := r.U32()
		if flags == explicit {
			r.U32()
		}
		if offset = offset[:0]; flags != passive {
			offset = m.constant(r, offset)
		}
		address, fixed := fixedAddress(offset)
		segments = append(segments, segment{address, r.Sized()})
		joinable = joinable && flags == 0 && fixed
	}
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	if !joinable || overlap(segments) { // the original order would matter
		return original
	}
	runs, out := closeRuns(segments), make([]byte, 0, len(original)*3/2)
	out = wasm.AppendU32(out, uint32(len(runs)))
	for _, run := range runs {
		out = appendJoined(out, run)
	}
	return out
}

// fixedAddress returns the value of a constant expression, if that is an i32 and not negative.
func fixedAddress(expression []byte) (address uint32, ok bool) {
	const signBit = 0x40
	if len(expression) < 3 || expression[0] != wasm.OpI32Const || expression[len(expression)-2]&signBit != 0 {
		return 0, false
	}
	r := wasm.Reader{Rest: expression[1:]}
	address = r.U32()
	return address, r.Err == nil && address <= math.MaxInt32
}

func overlap(sorted []segment) bool {
	for i := 1; i < len(sorted); i++ {
		if uint64(sorted[i].address) < sorted[i-1].end() {
			return true
		}
	}
	return false
}

// closeRuns splits segments wherever the gap between two is over maxDataGap.
func closeRuns(sorted []segment) (runs [][]segment) {
	first := 0
	for i, s := range sorted {
		if i+1 == len(sorted) || uint64(sorted[i+1].address) > s.end()+maxDataGap {
			runs, first = append(runs, sorted[first:i+1]), i+1
		}
	}
	return runs
}

// appendJoined writes a run as one segment, with zeros in its gaps.
func appendJoined(out []byte, run []segment) []byte {
	address := run[0].address
	size := int(run[len(run)-1].end() - uint64(address))
	out = wasm.AppendU32(append(wasm.AppendSigned(append(out, 0, wasm.OpI32Const), int64(address)), wasm.OpEnd), uint32(size))
	out = append(out, make([]byte, size)...)
	for _, s := range run {
		copy(out[len(out)-size+int(s.address-address):], s.data)
	}
	return out
}
