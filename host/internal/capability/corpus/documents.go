package corpus

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// Whole documents are ranked by BM25 over their fields.
const (
	documentSaturation   = 2.0
	documentLengthEffect = 0.75
	// nearBest is the share of the best score that keeps a document which lacks some of the terms.
	nearBest = 0.5
)

// scored is a document that holds some of the terms.
type scored struct {
	*slot
	score    float64
	index    int // among the slots
	complete bool
}

func (v *visit) rankDocuments(ctx context.Context, request abi.Ranking) (result abi.Ranked, err error) {
	own := v.model()
	x := &own.lexicon
	if err := x.update(ctx, v.now.documents, own.derived); err != nil {
		return result, err
	}
	result.Skipped, result.SkippedCount = firstOf(v.now.skipped, maxNamed)
	result.Omitted, result.OmittedCount = firstOf(v.told(v.omitted), maxNamed)
	terms := x.seek(request.Query, request.Ignore)
	for i, t := range terms {
		holders := 0
		for n := range x.slots {
			if x.slots[n].document != nil && t.in[n].fields != 0 {
				holders++
			}
		}
		if result.Terms = append(result.Terms, t.form); holders == 0 {
			result.Unmatched = append(result.Unmatched, t.form)
		}
		terms[i].weight = rarity(holders, float64(x.filled))
	}
	matches := x.score(terms)
	all := len(matches)
	except := make(map[abi.Place]bool, len(request.Except))
	for _, place := range request.Except {
		except[place] = true
	}
	matches = slices.DeleteFunc(matches, func(m scored) bool {
		lacks := func(label string) bool { return !slices.Contains(m.labels, label) }
		return slices.ContainsFunc(request.Labels, lacks) || except[abi.Place{Path: m.Path, Line: m.start}]
	})
	slices.SortFunc(matches, func(a, b scored) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Or(strings.Compare(a.Path, b.Path), a.index-b.index)
	})
	result.Total, result.Unlabelled = len(matches), all-len(matches)
	for _, m := range matches[:min(len(matches), max(request.Limit, 0))] {
		result.Documents = append(result.Documents, m.explain(terms))
	}
	return result, nil
}

// score returns the documents that hold every term, or score near the best.
func (x *lexicon) score(terms []sought) []scored {
	var words, best float64
	for n := range x.slots {
		words += float64(x.slots[n].length)
	}
	matches := make([]scored, 0, x.filled)
	for n := range x.slots {
		s := &x.slots[n]
		if s.document == nil {
			continue
		}
		length := 1 - documentLengthEffect + documentLengthEffect*float64(s.length)*float64(x.filled)/words
		score, held := 0.0, 0
		for _, t := range terms {
			if p := t.in[n]; p.fields != 0 {
				score, held = score+t.weight*saturated(float64(p.named)+float64(p.body)/length, documentSaturation), held+1
			}
		}
		if held > 0 {
			score = math.Round(score*1e6) / 1e6
			matches, best = append(matches, scored{s, score, n, held == len(terms)}), max(best, score)
		}
	}
	return slices.DeleteFunc(matches, func(m scored) bool { return !m.complete && m.score < nearBest*best })
}

// explain shows a match that nothing names by a line that holds its rarest term, a heading if there is one.
func (m scored) explain(terms []sought) abi.Match {
	out := abi.Match{Path: m.Path, Line: m.start, Score: m.score}
	var shown presence
	var rarest sought
	for _, t := range terms {
		p := t.in[m.index]
		if out.Fields |= p.fields; p.fields == 0 {
			out.Lacks = append(out.Lacks, t.form)
		}
		if p.line > 0 && cmp.Or(cmp.Compare(p.fields&inHeading, shown.fields&inHeading), cmp.Compare(t.weight, rarest.weight)) > 0 {
			shown, rarest = p, t
		}
	}
	if shown.line == 0 || out.Fields&^(inBody|inHeading) != 0 {
		return out
	}
	line := int(shown.line)
	s := m.sections[m.sectionAt(line)]
	if out.Heading, out.Excerpt = m.headingOf(s), s.Heading; s.StartLine != line || s.Level == 0 {
		around := ranking{terms: []term{{Word: text.Word{Form: rarest.form, Stem: text.Stem(rarest.form)}}}}
		out.Excerpt = around.excerpt(strings.TrimLeft(m.line(line), " \t>*+-"))
	}
	return out
}
