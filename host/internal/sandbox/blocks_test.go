package sandbox

import (
	"bytes"
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

func echo(_ context.Context, _ string, request []byte) []byte { return request }

func TestBulkCopiesStayInsideBothMemories(t *testing.T) {
	shift := use("load", getA, const32(1), const32(4)) + use("store", getA, const32(0), const32(4))
	result, err := guest{"run": tideInA() + shift + outputBlock(getA)}.call(t, Invocation{})
	wantOutput(t, result, err, "ttid")

	for _, outside := range []string{
		getA + const32(0) + const32(5), getA + const32(17<<16-1) + const32(4), getA + const32(-1) + const32(4),
		getA + const32(0) + const32(-1), const64(-1) + const32(0) + const32(4),
	} {
		for _, function := range []string{"load", "store"} {
			_, err := guest{"run": tideInA() + use(function, outside)}.call(t, Invocation{})
			wantFault(t, err, fault.Crashed, "")
		}
	}
}

// A block's size lies 8 bytes before it. A size of -12 would make the block its own successor in the kernel's list.
func TestAModuleCannotWriteTheKernelsList(t *testing.T) {
	twoBlocks, walk := newBlock(8)+setA+newBlock(8)+setB, use("free", getB)
	for name, write := range map[string]string{
		"a block's size":          use("store_u64", getA+const64(-8)+add64, const64(-12)),
		"one byte of it":          use("store_u8", getB+const64(-8)+add64, const32(0xf4)),
		"it in bulk":              use("store", getB+const64(-8)+add64, const32(0), const32(4)),
		"across a block's end":    use("store_u64", getA+const64(1)+add64, const64(-1)),
		"the kernel's own state":  use("store_u64", const64(9), const64(-1)),
		"beyond the last block":   use("store_u64", getB+const64(8)+add64, const64(-1)),
		"a freed block":           use("free", getA) + use("store_u64", getA, const64(-1)),
		"an address past 32 bits": use("store_u64", getA+const64(1<<32)+add64, const64(-1)),
		"the list as its output":  use("output_set", getA, const64(20)),
	} {
		t.Run(name, func(t *testing.T) {
			_, err := guest{"run": twoBlocks + write + walk}.call(t, Invocation{})
			wantFault(t, err, fault.Crashed, "")
		})
	}
}

func TestBlocksBehaveAsKitsExpect(t *testing.T) {
	const direct = -1 << 63
	for name, c := range map[string]struct{ code, want string }{
		"the input as a block":   {outputBlock(use("input_offset")), "flood"},
		"the input, once freed":  {use("free", use("input_offset")) + outputBlock(use("input_offset")), "flood"},
		"the input, after frees": {use("free", newBlock(9)) + outputBlock(use("input_offset")), "flood"},
		"an output that is freed": {
			tideInA() + outputBlock(getA) + use("free", getA) + use("store_u8", newBlock(4), const32('x')), "tide",
		},
		"an output taken back": {tideInA() + outputBlock(getA) + use("output_set", const64(0), const64(0)), ""},
		"part of a block":      {tideInA() + use("output_set", getA+const64(1)+add64, const64(2)), "id"},
		"frees of no block":    {tideInA() + use("free", getA+const64(1)+add64) + use("free", const64(-1)) + outputBlock(getA), "tide"},
		"a request in a block": {tideInA() + use("echo", getA) + setB + outputBlock(getB), "tide"},
		"a variable":           {tideInA() + use("var_set", getA, use("input_offset")) + outputBlock(use("var_get", getA)), "flood"},
		"a request that is direct": {
			use("alloc", use("echo", const64(direct|3<<32|1))) + setA + use("load_reply", const32(100)) +
				use("store", getA, const32(100), const32(3)) + outputBlock(getA), "ide",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := guest{"run": c.code}.call(t, Invocation{Input: []byte("flood"), Host: echo})
			wantOutput(t, result, err, c.want)
		})
	}
	for _, outside := range []string{
		use("echo", const64(direct|2<<32|(17<<16-1))) + drop,
		use("echo", const64(-1)) + drop,
		use("echo", const64(direct|4<<32)) + drop + use("load_reply", const32(17<<16-3)),
	} {
		_, err := guest{"run": outside}.call(t, Invocation{Host: echo})
		wantFault(t, err, fault.Crashed, "")
	}
}

// This is how a module built with the sdk of release 0.1.0 reads files of growing sizes.
func TestFreedBlocksDoNotAddUpToTheLimit(t *testing.T) {
	size := 0
	growing := func(context.Context, string, []byte) []byte {
		size += 256 << 10
		return make([]byte, size)
	}
	request := tideInA() + use("free", use("echo", getA)) + use("free", getA)
	result, err := guest{"run": use("free", use("input_offset")) + strings.Repeat(request, 16)}.
		call(t, Invocation{Input: []byte("{}"), Host: growing})
	wantOutput(t, result, err, "")
}

func TestTheInputIsWithinTheMemoryLimit(t *testing.T) {
	tail := use("output_set", use("input_offset")+use("input_length")+add64+const64(-4)+add64, const64(4))
	m := open(t, guest{"run": tail}.binary(), "")
	for _, size := range []int{4, 1 << 16, testLimits.Memory - 100, testLimits.Memory} {
		result, err := m.Call(t.Context(), Invocation{Export: "run", Input: append(make([]byte, size-4), "last"...), Time: time.Hour})
		wantOutput(t, result, err, "last")
	}
	_, err := m.Call(t.Context(), Invocation{Export: "run", Input: make([]byte, testLimits.Memory+1), Time: time.Hour})
	wantFault(t, err, fault.LimitExceeded, "memory")
}

// The index is a guard only if the kernel keeps its list out of the blocks that it hands out.
func TestBlocksNeverOverlapTheKernelsList(t *testing.T) {
	m := open(t, guest{"run": use("echo", const64(0)) + drop, "ok": ""}.binary(), "")
	if err := run(t, m, "ok", time.Hour); err != nil {
		t.Fatal(err)
	}
	b, random := &m.idle.idle[0].blocks, rand.New(rand.NewPCG(1, 2))
	churn := func(context.Context, string, []byte) []byte {
		inUse := map[uint64][]byte{}
		for range 300 {
			if handles := slices.Sorted(maps.Keys(inUse)); len(handles) > 0 && random.IntN(5) < 2 {
				handle := handles[random.IntN(len(handles))]
				b.free(handle)
				delete(inUse, handle)
			} else {
				data := bytes.Repeat([]byte{byte(random.Uint32())}, 1+random.IntN(1<<random.IntN(18)))
				inUse[b.write(data)] = data
			}
		}
		for handle, data := range inUse {
			if !bytes.Equal(b.read(handle), data) {
				t.Errorf("block %d was overwritten", handle)
			}
		}
		return nil
	}
	for range 50 {
		result, err := m.Call(t.Context(), Invocation{Export: "run", Time: time.Hour, Host: churn})
		wantOutput(t, result, err, "")
	}
}
