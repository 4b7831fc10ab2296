package quote

import "github.com/proviso-mcp/proviso/plugins/internal/prose"

// explain says why the pattern is unfaithful at these stretches, and widens them until nothing is wrong.
func (s *Source) explain(p pattern, stretches []stretch) *CutError {
	refusal := &CutError{}
	typed := p.pieces
	for n := 0; n < len(stretches); n++ {
		at := placement{stretch: stretches[n]}
		if n > 0 {
			at.previous = &placement{stretch: stretches[n-1]}
		}
		var words []prose.Word // once it is widened, the punctuation is the source's
		if typed != nil {
			words = typed[n]
		}
		f := s.judge(words, &at, n == len(stretches)-1)
		if f == nil {
			continue
		}
		if typed != nil {
			refusal.Reason, typed = f.reason, nil
		}
		s.analyse()
		// A fault in the gap before this piece belongs to whichever side it is nearer.
		if n > 0 && f.keep.start-stretches[n-1].end < at.start-f.keep.end {
			n--
		}
		start, end := min(stretches[n].start, f.keep.start), max(stretches[n].end, f.keep.end)
		stretches[n] = stretch{s.clauseAt(start).start, s.clauseAt(end - 1).end}
		before := len(stretches)
		stretches = merge(stretches)
		n = max(n-(before-len(stretches))-2, -1)
	}
	refusal.Instead = s.match(stretches, pattern{opened: true, closed: true}).Text
	return refusal
}
