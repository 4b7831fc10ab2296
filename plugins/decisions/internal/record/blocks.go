package record

import (
	"cmp"
	"math"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
	"github.com/proviso-mcp/proviso/sdk"
)

// block is a heading, what it means, and the lines up to the next. The first has no heading.
type block struct {
	heading     string
	level       int
	role        vocab.Role
	isTitle     bool
	isNested    bool       // in a section other than the title's
	within      vocab.Role // the roles of the sections that it is nested in
	start, end  int        // the heading's line, and the last
	parsedLines []sdk.Line
}

// outline makes the blocks.
func (r *reader) outline() {
	if r.blocks != nil {
		return
	}
	r.blocks = make([]block, len(r.Parts))
	var above []*block
	isNative := r.meta.native()
	for i, part := range r.Parts {
		b := &r.blocks[i]
		*b = block{heading: part.Heading, level: part.Level, start: part.Line, end: cmp.Or(r.EndLine, math.MaxInt), parsedLines: part.Lines}
		if i == 0 {
			b.start--
			continue
		}
		r.blocks[i-1].end = part.Line - 1
		// A native record's status has a fixed heading, so the others need not be looked up.
		if !isNative || same(part.Heading, "status") {
			b.role = headingRole(part.Heading)
		}
		if b.isTitle = i == 1 && (b.role == 0 || r.Line > 0 || b.level == 1 && hasTopic(b.heading)); b.isTitle {
			b.role = 0
			continue
		}
		for len(above) > 0 && above[len(above)-1].level >= b.level {
			above = above[:len(above)-1]
		}
		for _, outer := range above {
			b.isNested, b.within = true, b.within|outer.role
		}
		above = append(above, b)
	}
}

// hasTopic reports whether a heading says more than what kind of section it is.
func hasTopic(heading string) bool {
	return !vocab.All(vocab.Words(heading), vocab.Heading|vocab.AnyStatus|vocab.Filler|vocab.And|vocab.Number)
}

// headings returns the roles of them all.
func (r *reader) headings() (all vocab.Role) {
	for i := range r.blocks {
		all |= r.blocks[i].role
	}
	return all
}

// headingRole reads "1. Status", "🚦 Status / 状態" and "Situation - Context and Problem Statement", but not "Status codes".
func headingRole(heading string) (all vocab.Role) {
	const beside = vocab.Number | vocab.Filler | vocab.Self | vocab.Series | vocab.This
	words := vocab.Words(heading)
	var role vocab.Role
	isPure := true
	for i, w := range words {
		role |= w.Role & vocab.Heading
		isPure = isPure && w.Has(vocab.Heading|beside|vocab.And)
		if i+1 < len(words) && !words[i+1].Breaks() && !words[i+1].Has(vocab.And) {
			continue
		}
		if isPure {
			all |= role
		}
		// In "Option 2: Status" or "ADR-7: Context", what follows the colon is a topic.
		if i+1 < len(words) && strings.Contains(words[i+1].Gap, ":") && !vocab.All(words[:i+1], vocab.Number) {
			break
		}
		role, isPure = 0, true
	}
	return all
}
