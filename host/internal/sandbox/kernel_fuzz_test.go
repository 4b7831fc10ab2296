package sandbox

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

// FuzzKernel takes each two bytes for a step, and holds the kernel to a map of the blocks in use.
func FuzzKernel(f *testing.F) {
	f.Add([]byte("\x00\x05\x00\x09\x01\x00\x00\x03\x01\x01\x01\x01"), uint64(32), uint64(5))
	f.Add([]byte("\x00\x08\x02\x00\x03\x00\x04\x00\x05\x00\x06\x00"), uint64(1<<64-1), uint64(2))
	f.Add(bytes.Repeat([]byte("\x00\xff"), 9), uint64(0), uint64(1<<63))
	f.Fuzz(func(t *testing.T, steps []byte, address, size uint64) {
		k, inUse := kernel{limit: 2048}, map[uint64][]byte{}
		for i := 0; i+1 < len(steps); i += 2 {
			handles := append(slices.Sorted(maps.Keys(inUse)), address)
			handle := handles[int(steps[i+1])%len(handles)]
			stoppable(t, func() {
				switch steps[i] % 7 {
				case 0:
					data := bytes.Repeat([]byte{byte(i)}, int(steps[i+1])+1)
					inUse[k.write(data)] = data
				case 1:
					k.free(handle)
					delete(inUse, handle)
				case 2:
					if at := k.alloc(size); at != 0 {
						inUse[at] = slices.Clone(k.arena[at : at+size])
					}
				case 3:
					if got := span(k.arena, handle, size); uint64(len(got)) != size {
						t.Errorf("%d bytes at %d are %d", size, handle, len(got))
					}
				case 4:
					if k.setVar("name", k.read(handle)); !bytes.Equal(k.vars["name"], inUse[handle]) {
						t.Errorf("the variable holds %q, and its block %q", k.vars["name"], inUse[handle])
					}
				case 5:
					k.free(handle + 1)
					delete(inUse, handle+1)
				case 6:
					k.reset(nil)
					clear(inUse)
				}
			})
			for _, handle := range append(handles, slices.Collect(maps.Keys(inUse))...) {
				if got := k.read(handle); !bytes.Equal(got, inUse[handle]) {
					t.Fatalf("after step %d, block %d holds %q, want %q", i/2, handle, got, inUse[handle])
				}
			}
			if cap(k.arena) > k.limit || len(inUse) == 0 && len(k.arena) > 0 {
				t.Fatalf("after step %d, %d blocks take %d bytes of %d", i/2, len(inUse), len(k.arena), cap(k.arena))
			}
		}
	})
}

// stoppable lets a step end only as the kernel means to stop a module.
func stoppable(t *testing.T, step func()) {
	defer func() {
		recovered := recover()
		if err, _ := recovered.(error); recovered != nil && !errors.Is(err, errOutOfBounds) && !fault.Is(err, fault.LimitExceeded) {
			t.Fatalf("it panicked: %v", recovered)
		}
	}()
	step()
}
