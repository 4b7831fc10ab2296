package sandbox

import (
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
)

func TestBulkCopiesStayInsideBothMemories(t *testing.T) {
	const (
		newBlock, load, store, setOutput = "\x42\x04\x10\x00\x21\x00", "\x10\x01", "\x10\x02", "\x10\x03"
		block, four, five, minusOne      = "\x20\x00", "\x41\x04", "\x41\x05", "\x41\x7f"
		lastByte                         = "\x41\xff\xff\x03"
	)
	run := func(code string) (Result, error) {
		imported := func(module, name, signature string) string { return sized(module) + sized(name) + "\x00" + signature }
		binary := "\x00asm\x01\x00\x00\x00" +
			section(1, "\x60\x00\x00", "\x60\x01\x7e\x01\x7e", "\x60\x03\x7e\x7f\x7f\x00", "\x60\x02\x7e\x7e\x00") +
			section(2, imported(kernelModule, "alloc", "\x01"), imported(blockModule, "load", "\x02"),
				imported(blockModule, "store", "\x02"), imported(kernelModule, "output_set", "\x03")) +
			section(3, "\x00") + section(5, "\x00\x01") + section(7, sized("run")+"\x00\x04") +
			section(10, sized("\x01\x01\x7e"+newBlock+code+block+"\x42\x04"+setOutput+"\x0b")) +
			section(11, "\x00"+zero+"\x0b"+sized("tide"))
		return open(t, []byte(binary), "").Call(t.Context(), Call{Export: "run", Time: time.Hour})
	}
	result, err := run(block + zero + four + store + block + one + four + load + block + zero + four + store)
	if string(result.Output) != "ttid" {
		t.Errorf("out, back in one byte on, and out again gave %q, %v", result.Output, err)
	}
	for _, outside := range []string{block + zero + five, block + lastByte + four, block + minusOne + four, block + zero + minusOne, "\x42\x7f" + zero + four} {
		for _, function := range []string{load, store} {
			if _, err := run(outside + function); !fault.Is(err, fault.Crashed) {
				t.Errorf("%q gave %v", outside+function, err)
			}
		}
	}
}
