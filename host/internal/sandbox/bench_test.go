package sandbox

import (
	"strings"
	"testing"
	"time"
)

func BenchmarkCall(b *testing.B) {
	const direct = -1 << 63
	for name, code := range map[string]string{
		"empty":                   "",
		"100 requests in blocks":  strings.Repeat(tideInA()+use("free", use("echo", getA))+use("free", getA), 100),
		"100 requests, direct":    strings.Repeat(use("echo", const64(direct|4<<32))+drop+use("load_reply", const32(8)), 100),
		"1000 bytes one by one":   tideInA() + strings.Repeat(use("store_u8", getA, const32(1)), 1000),
		"10000 blocks, freed":     strings.Repeat(use("free", newBlock(16)), 10000),
		"10000 blocks, kept":      strings.Repeat(newBlock(16)+drop, 10000),
		"10000 blocks, half kept": strings.Repeat(newBlock(16)+drop+use("free", newBlock(16)), 5000),
	} {
		b.Run(name, func(b *testing.B) {
			m := open(b, guest{"run": code}.binary(), "")
			if _, err := m.Exports(b.Context()); err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := m.Call(b.Context(), Invocation{Export: "run", Input: []byte("{}"), Time: time.Hour, Host: echo}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
