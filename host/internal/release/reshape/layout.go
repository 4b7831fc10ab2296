package reshape

import (
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/wasm"
)

// part is one segment, or a region of several that can be entered only at its head.
// A region's head goes on to the segment that localPC names.
type part struct {
	first, last  int
	region, loop bool
}

// layout puts a function's segments in nested blocks and loops.
type layout struct {
	writer
	loopEnd  []int // for a segment that starts a loop, the loop's last segment; otherwise -1
	earliest []int // for each segment, the first that jumps forward to it, or fromRuntime
}

// fromRuntime comes before every segment, since the runtime enters a function at its start.
const fromRuntime = -1

// encode returns the function's new body.
func (f *function) encode(steady map[int64]bool) []byte {
	l := &layout{writer: writer{function: f, steady: steady, out: slices.Clone(f.locals)}}
	l.findJumps()
	l.write(instruction{wasm.OpGlobalGet, globalSP}, constant(slot), plain(wasm.OpI32Sub), set(localSP))
	l.write(beginning(wasm.OpBlock), beginning(wasm.OpBlock)) // unwindLabel and trapLabel
	if f.prologue != nil {
		l.write(get(localPC), constant(f.segments[0].nextPC), plain(wasm.OpI32LtU), beginning(wasm.OpIf))
		l.write(f.prologue...)
		l.end()
	}
	l.region(part{first: 0, last: len(f.segments) - 1, region: true})
	l.put(plain(wasm.OpEnd), plain(wasm.OpUnreachable), plain(wasm.OpEnd), constant(1), plain(wasm.OpEnd))
	return l.out
}

func (l *layout) findJumps() {
	n := len(l.segments)
	l.loopEnd, l.earliest = slices.Repeat([]int{-1}, n), slices.Repeat([]int{n}, n)
	for from, s := range l.segments {
		if s.resumable {
			l.earliest[from] = fromRuntime
		}
		for _, in := range s.code {
			if to := int(in.arg); in.op == opJump && to <= from {
				l.loopEnd[to] = from
			} else if in.op == opJump {
				l.earliest[to] = min(l.earliest[to], from)
			}
		}
	}
	// Loops must nest, so one that ends inside a later one takes all of that in.
	for first := n - 1; first >= 0; first-- {
		for inner := first + 1; inner <= l.loopEnd[first]; inner = max(inner, l.loopEnd[inner]) + 1 {
			l.loopEnd[first] = max(l.loopEnd[first], l.loopEnd[inner])
		}
	}
}

// parts divides a region. What follows a loop is a region too: wazero forgets at a loop what it knew of localSP,
// and would forget it again at each later place that the outer head could go to.
func (l *layout) parts(of part) (parts []part) {
	for at := of.first; at <= of.last; at++ {
		end := l.loopEnd[at]
		if end < 0 || of.loop && at == of.first {
			parts = append(parts, part{first: at, last: at})
			continue
		}
		if parts = append(parts, part{first: at, last: end, region: true, loop: true}); end < of.last {
			parts = append(parts, part{first: end + 1, last: of.last, region: true})
		}
		break
	}
	return parts
}

// reachedFrom returns the first segment that jumps forward into a part, or fromRuntime.
func (l *layout) reachedFrom(p part) int { return slices.Min(l.earliest[p.first : p.last+1]) }

func (l *layout) region(r part) {
	if r.loop {
		l.open(wasm.OpLoop, r)
		defer l.end()
	}
	parts := l.parts(r)
	labelled := func(p part) bool { return l.reachedFrom(p) < p.first }
	for _, p := range slices.Backward(parts[1:]) {
		if labelled(p) {
			l.open(wasm.OpBlock, p)
		}
	}
	if slices.ContainsFunc(l.segments[r.first:r.last+1], func(s segment) bool { return s.usesStack }) {
		l.checkFrame()
	}
	l.head(r, parts[1:])
	for i, p := range parts {
		if i > 0 && p.region {
			l.write(constant(l.segments[p.first].pc), set(localPC))
		}
		if i > 0 && labelled(p) {
			l.end()
		}
		if p.region {
			l.region(p)
		} else {
			l.write(l.segments[p.first].code...)
		}
	}
}

// head sends whoever comes from outside a region to the right one of its later parts.
func (l *layout) head(r part, later []part) {
	var jumpedTo, resumed []part
	for _, p := range later {
		if from := l.reachedFrom(p); from == fromRuntime {
			resumed = append(resumed, p)
		} else if from < r.first {
			jumpedTo = append(jumpedTo, p)
		}
	}
	if len(later) == 0 || jumpedTo == nil && l.reachedFrom(r) != fromRuntime {
		return
	}
	l.write(get(localPC), constant(l.segments[later[0].first].pc), plain(wasm.OpI32GeU), beginning(wasm.OpIf))
	for _, p := range append(jumpedTo, resumed...) { // resuming is rare
		from, to := l.segments[p.first].pc, l.segments[p.last].nextPC
		l.write(get(localPC), constant(from), plain(wasm.OpI32Sub), constant(to-from), plain(wasm.OpI32LtU), beginning(wasm.OpIf))
		l.leave(wasm.OpBr, l.labelOf(p.first))
		l.end()
	}
	l.write(plain(wasm.OpUnreachable))
	l.end()
}
