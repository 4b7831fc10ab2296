package corpus

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

const maxExcerptLen = 220

// hit shows a match by the line of its section that holds most of the query.
func (r *ranking) hit(m match) abi.Hit {
	weights := map[int]float64{}
	for _, o := range m.page.occurrences {
		t, last := &r.terms[o.term], 0
		for _, position := range m.page.index.within(o.positions, m.section.StartLine, m.section.EndLine) {
			if line := m.page.index.lineOf(position); line != last {
				weights[line], last = weights[line]+t.weight, line
			}
		}
	}
	if m.section.Level > 0 {
		weights[m.section.StartLine] /= 2 // the heading is shown anyway
	}
	best := 0
	for _, line := range slices.Sorted(maps.Keys(weights)) {
		if weights[line] > weights[best] {
			best = line
		}
	}
	shown := m.page.line(best)
	if m.page.rewritten && best == m.section.StartLine && m.section.Level > 0 {
		shown = m.section.Heading // the file may not mark it as Markdown does
	}
	return abi.Hit{
		Path: m.page.Path, Title: m.page.Title, Heading: m.page.headingOf(*m.section),
		Line: best, Excerpt: r.excerpt(shown), Score: m.score, AlsoUnder: m.page.alsoUnder,
	}
}

// excerpt clips a line, from its start unless that would leave out every term.
func (r *ranking) excerpt(line string) string {
	const lead = 60 // bytes kept before the first term
	line = strings.TrimSpace(line)
	if at := r.firstTerm(line); utf8.RuneCountInString(line[:at]) > maxExcerptLen-lead/2 {
		for at -= lead; !utf8.RuneStart(line[at]); {
			at++
		}
		line = "…" + line[at:]
	}
	return text.Clip(line, maxExcerptLen)
}

// firstTerm returns the offset of the first term in a line that must be clipped, or 0.
func (r *ranking) firstTerm(line string) int {
	if utf8.RuneCountInString(line) <= maxExcerptLen {
		return 0
	}
	for _, t := range r.terms {
		if t.exact != "" && len(strings.ToLower(line)) == len(line) {
			if at := indexOfIdentifier(line, t.exact); at >= 0 {
				return at
			}
		}
	}
	for at, run := range text.Runs(line) {
		folded := text.Fold(run)
		for _, t := range r.terms {
			if t.exact != "" {
				continue
			}
			if text.Unspaced(run) && strings.Contains(run, t.Form) {
				return at + strings.Index(run, t.Form)
			}
			if folded == t.Form || strings.HasPrefix(folded, t.Stem) {
				return at
			}
		}
	}
	return 0
}
