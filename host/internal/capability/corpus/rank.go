package corpus

import (
	"math"
	"slices"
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

	maxQueryTerms = 2048
	minPrefixLen  = 4
)

type query struct {
	text     string
	language string // the documents' default, if it is known
	limit    int    // how many matches are wanted
}

// term is a word of the query, or an identifier. A word that no document holds is tried as a prefix.
type term struct {
	text.Word
	key                uint64
	prefix             bool
	pages, sections    int // that hold it
	weight, pageWeight float64

	exact      string // an identifier, in lower case
	parts      []term // its words
	mayBeProse bool
}

func newTerm(word text.Word) term { return term{Word: word, key: keyOf(word.Stem)} }

// page is a document that holds some of the terms.
type page struct {
	*document
	occurrences []occurrence // in the order of the terms
	held        []bool       // by section, whether it has any of them

	folded    bool // another edition stands for it
	alsoUnder []string
}

// occurrence is where a page holds a term.
type occurrence struct {
	term      int
	positions []int32
}

type match struct {
	page    *page
	section *section
	score   float64
}

type ranking struct {
	terms   []term
	matches []match // the best, in order; its capacity is the query's limit
	total   int
	onPage  []match // room for those of one page

	documents, sectionLength, pageLength float64
	// exactShare is how much of the query its identifiers are. A section with none of them loses that much.
	exactShare float64
}

func rank(documents []*document, q query) ranking {
	r := ranking{documents: float64(len(documents))}
	words := text.Query(q.text)
	for _, word := range words[:min(len(words), maxQueryTerms)] {
		t := newTerm(word)
		t.prefix = utf8.RuneCountInString(t.Stem) >= minPrefixLen &&
			!slices.ContainsFunc(documents, func(d *document) bool { return d.index.find(&t) != nil })
		r.terms = append(r.terms, t)
	}
	r.terms = append(r.terms, identifiersIn(q.text)...)
	var pages []*page
	var sections, length float64
	for _, d := range documents {
		sections, length = sections+float64(len(d.sections)), length+float64(d.index.words())
		if p := r.locate(d); p != nil {
			pages = append(pages, p)
		}
	}
	r.sectionLength, r.pageLength = length/sections, length/r.documents
	for i, t := range r.terms {
		r.terms[i].weight = rarity(t.sections, sections)
		r.terms[i].pageWeight = (rarity(t.pages, r.documents) + r.terms[i].weight) / 2
	}
	r.weighIdentifiers()
	r.matches = make([]match, 0, q.limit)
	for _, p := range r.fold(pages, q) {
		r.score(p)
	}
	return r
}

// locate finds the terms in a document, and counts them towards their rarity. It returns nil if there are none.
func (r *ranking) locate(d *document) (p *page) {
	for i := range r.terms {
		t := &r.terms[i]
		var positions []int32
		if t.exact != "" {
			positions = d.findExact(t)
		} else {
			positions = d.index.find(t)
		}
		if len(positions) == 0 {
			continue
		}
		if t.pages++; p == nil {
			p = &page{document: d, held: make([]bool, len(d.sections)), occurrences: make([]occurrence, 0, min(len(r.terms)-i, 8))}
		}
		p.occurrences = append(p.occurrences, occurrence{i, positions})
		s, ends := -1, d.index.sectionEnds
		for _, position := range positions {
			if s >= 0 && position < ends[s] {
				continue
			}
			for s++; position >= ends[s]; {
				s++
			}
			p.held[s] = true
			t.sections++
		}
	}
	return p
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
