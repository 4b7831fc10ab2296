package sandbox

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/sandbox/meter"
)

func TestJoiningDataSegmentsLeavesMemoryTheSame(t *testing.T) {
	const size = 4096
	dump := guest{"run": newBlock(size) + setA + use("store", getA, const32(0), const32(size)) + outputBlock(getA)}.binary()
	dump = bytes.TrimSuffix(dump, []byte(section(11, "\x00"+zero+"\x0b"+sized("tide"))))
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 20 {
		var segments []string
		want, address := make([]byte, size), 0
		for n := range 30 {
			data := bytes.Repeat([]byte{byte(1 + n)}, random.IntN(20))
			if address += random.IntN(100); round%2 == 1 && random.IntN(10) == 0 {
				address /= 2 // over earlier segments
			}
			segments = append(segments, "\x00"+const32(int32(address))+"\x0b"+sized(string(data)))
			address += copy(want[address:], data)
		}
		binary := slices.Concat(dump, []byte(section(11, segments...)))
		result, err := open(t, binary, "").Call(t.Context(), Invocation{Export: "run", Time: time.Hour})
		wantOutput(t, result, err, string(want))
		if metered, _ := meter.Rewrite(binary); round%2 == 0 && bytes.Contains(metered.Binary, binary[len(dump):]) {
			t.Error("segments that do not overlap were not joined")
		}
	}
}
