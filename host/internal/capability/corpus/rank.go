package corpus

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// A section scores BM25 for its own words plus BM25 for its whole page, since
// the section that answers a question is usually on a page about the topic.
const (
	pageShare         = 1.5
	sectionSaturation = 1.2 // BM25's k1
	pageSaturation    = 4.0
	lengthEffect      = 0.9 // BM25's b

	headingWeight = 2.5 // of a word in the section's heading, beside 1 in its body
	trailWeight   = 1.0 // in the heading of a section that encloses it
	nameWeight    = 8.0 // in the page's title or path

	headingBonus = 1.5 // times a term's weight and its share of the heading's words
	phraseBonus  = 0.2 // times the lesser weight of two terms that stand together
	nearness     = 3   // words within which they do

	depthDecay  = 0.9  // for each folder above a page: overviews and guides sit near the root
	repeatDecay = 0.75 // for each better section on the same page

	mostTerms      = 32 // the bits of a termSet
	shortestPrefix = 4
)

// term is a word of the query. One that no document holds is tried as a prefix.
type term struct {
	text.Word
	key                uint64
	prefix             bool
	pages, sections    int // that hold it
	weight, pageWeight float64
}

// termSet has a bit for each term.
type termSet uint32

// page is a document that holds some of the terms.
type page struct {
	*document
	positions [][]int32 // by term
	held      []termSet // by section; nil if it has none of the terms
	matched   int       // the sections that hold any
}

type match struct {
	page    *page
	section *section
	score   float64
	order   int // settles a tie, as a stable sort would more slowly
}

type ranking struct {
	terms   []term
	matches []match // best first

	documents, sectionLength, pageLength float64
}

func rank(documents []*document, query string) ranking {
	r := ranking{documents: float64(len(documents))}
	words := text.Query(query)
	for _, word := range words[:min(len(words), mostTerms)] {
		t := term{Word: word, key: keyOf(word.Stem)}
		t.prefix = utf8.RuneCountInString(t.Stem) >= shortestPrefix &&
			!slices.ContainsFunc(documents, func(d *document) bool { return d.index.find(t) != nil })
		r.terms = append(r.terms, t)
	}
	var pages []*page
	var sections, length float64
	matched := 0
	for _, d := range documents {
		sections, length = sections+float64(len(d.sections)), length+float64(d.index.words())
		if p := r.locate(d); p.matched > 0 {
			pages, matched = append(pages, p), matched+p.matched
		}
	}
	r.sectionLength, r.pageLength = length/sections, length/r.documents
	for i, t := range r.terms {
		r.terms[i].weight = rarity(t.sections, sections)
		r.terms[i].pageWeight = (rarity(t.pages, r.documents) + r.terms[i].weight) / 2
	}
	r.matches = make([]match, 0, matched)
	for _, p := range pages {
		r.score(p)
	}
	slices.SortFunc(r.matches, bestFirst)
	return r
}

func bestFirst(a, b match) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return a.order - b.order
}

// locate finds the terms in a document, and counts them towards their rarity.
func (r *ranking) locate(d *document) *page {
	p := &page{document: d, positions: make([][]int32, len(r.terms))}
	for i := range r.terms {
		p.positions[i] = d.index.find(r.terms[i])
		if len(p.positions[i]) == 0 {
			continue
		}
		if r.terms[i].pages++; p.held == nil {
			p.held = make([]termSet, len(d.sections))
		}
		s, ends := -1, d.index.sectionEnds
		for _, position := range p.positions[i] {
			if s >= 0 && position < ends[s] {
				continue
			}
			for s++; position >= ends[s]; {
				s++
			}
			if p.held[s] == 0 {
				p.matched++
			}
			p.held[s] |= 1 << i
			r.terms[i].sections++
		}
	}
	return p
}

// score adds the matches of a page.
func (r *ranking) score(p *page) {
	var pageScore float64
	for i, t := range r.terms {
		frequency := normalised(len(p.positions[i]), p.index.words(), r.pageLength)
		if slices.Contains(p.index.name, t.Stem) {
			frequency += nameWeight
		}
		pageScore += t.pageWeight * saturated(frequency, pageSaturation)
	}
	prior := math.Pow(depthDecay, float64(strings.Count(p.Path, "/")))
	first := len(r.matches)
	reading := reading{page: p, rest: slices.Clone(p.positions), headed: make([]termSet, len(p.sections))}
	for s, held := range p.held {
		if held != 0 {
			r.matches = append(r.matches, match{p, &p.sections[s], (r.scoreSection(&reading, s) + pageShare*pageScore) * prior, s})
		}
	}
	slices.SortFunc(r.matches[first:], bestFirst)
	for i, decay := first, 1.0; i < len(r.matches); i, decay = i+1, decay*repeatDecay {
		r.matches[i].score *= decay
		r.matches[i].order = i
	}
}

// reading goes through the sections of a page in order, and so never searches for a position.
type reading struct {
	*page
	rest   [][]int32 // by term, the positions in later sections
	headed []termSet // by section, the terms in its heading
}

// take returns the positions of a term in a section.
func (p *reading) take(term, section int) (own []int32) {
	rest, n := p.rest[term], 0
	for n < len(rest) && rest[n] < p.index.sectionEnds[section] {
		n++
	}
	own, p.rest[term] = rest[:n], rest[n:]
	return own
}

func (r *ranking) scoreSection(p *reading, number int) (score float64) {
	x, s := p.index, &p.sections[number]
	var previous []int32
	for i := range r.terms {
		t, own := &r.terms[i], p.take(i, number)
		frequency := normalised(len(own), x.wordsOn(s.StartLine, s.EndLine), r.sectionLength)
		if s.Level > 0 && len(own) > 0 && own[0] < x.lines[s.StartLine] {
			p.headed[number] |= 1 << i
			frequency += headingWeight
			score += headingBonus * t.weight / float64(x.wordsOn(s.StartLine, s.StartLine))
		}
		for above := s.parent; above >= 0; above = p.sections[above].parent {
			if p.headed[above]&(1<<i) != 0 {
				frequency += trailWeight
			}
		}
		score += t.weight * saturated(frequency, sectionSaturation)
		if len(own) > 0 && follows(previous, own) {
			score += phraseBonus * min(t.weight, r.terms[i-1].weight)
		}
		previous = own
	}
	return score
}

// follows reports whether some position in second comes soon after one in first.
func follows(first, second []int32) bool {
	return slices.ContainsFunc(first, func(position int32) bool {
		next, _ := slices.BinarySearch(second, position+1)
		return next < len(second) && second[next]-position <= nearness
	})
}

func rarity(holders int, all float64) float64 {
	return math.Log(1 + (all-float64(holders)+0.5)/(float64(holders)+0.5))
}

func normalised(count, length int, meanLength float64) float64 {
	return float64(count) / (1 - lengthEffect + lengthEffect*float64(length)/meanLength)
}

func saturated(frequency, k1 float64) float64 {
	return frequency * (sectionSaturation + 1) / (frequency + k1)
}
