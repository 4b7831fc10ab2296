package corpus

import (
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// What a word counts for, beside 1 for each time that it is in the body.
var fieldWeights = [8]float32{0, 1.5, 2, 6, 5, 5, 5, 5} // by bit of fields

const maxTerms = 32

// prefixShare is the worth of a word that only starts with the term, beside one with its stem.
const prefixShare = 0.4

// sought is a word of a query, with how it stands in each slot.
type sought struct {
	form   string
	in     []presence
	weight float64
}

type presence struct {
	body, named float32
	line        uint16
	fields      fields
}

// seek finds the words of a query that carry its meaning: all but the function
// words and the ignored ones, unless it has no others.
func (x *lexicon) seek(query string, ignored []string) []sought {
	type candidate struct {
		text.Word
		parts []string
	}
	var content, others []candidate
	seen := map[string]bool{}
	for _, run := range text.Runs(query) {
		for w := range text.Words(run) {
			switch c := (candidate{w, text.Parts(run)}); {
			case seen[w.Form]:
			case w.Stop || slices.Contains(ignored, w.Form):
				others = append(others, c)
			default:
				content = append(content, c)
			}
			seen[w.Form] = true
		}
	}
	if content == nil {
		content = others
	}
	terms := make([]sought, min(len(content), maxTerms))
	for i := range terms {
		terms[i] = sought{form: content[i].Form, in: x.locate(content[i].Form)}
		x.orAllOf(content[i].parts, terms[i].in)
	}
	return terms
}

// locate finds the words that share a form's stem or start with it.
func (x *lexicon) locate(form string) []presence {
	in, stem := make([]presence, len(x.slots)), text.Stem(form)
	count := func(w *word, share float32) {
		for _, p := range w.postings {
			at := &in[p.slot-1]
			if p.line > 0 && (at.line == 0 || p.fields&^at.fields&inHeading != 0) {
				at.line = p.line
			}
			for bit, fresh := 0, p.fields&^at.fields; fresh != 0; bit, fresh = bit+1, fresh>>1 {
				at.named += share * fieldWeights[bit] * float32(fresh&1)
			}
			at.body, at.fields = at.body+share*float32(p.count), at.fields|p.fields
		}
	}
	// In the order of forms, so that a result does not depend on the order in which files were read.
	for _, w := range slices.SortedFunc(slices.Values(x.stems[stem]), byForm) {
		count(w, 1)
	}
	for _, w := range x.startingWith(form) {
		if w.stem != stem {
			count(w, prefixShare)
		}
	}
	return in
}

// orAllOf lets "rateLimit" stand where "rate" and "limit" both do.
func (x *lexicon) orAllOf(parts []string, in []presence) {
	if len(parts) == 0 {
		return
	}
	weakest := x.locate(parts[0])
	for _, part := range parts[1:min(len(parts), 8)] {
		for slot, p := range x.locate(part) {
			if p.body+p.named < weakest[slot].body+weakest[slot].named {
				weakest[slot] = p
			}
		}
	}
	for slot, p := range weakest {
		if in[slot].fields == 0 {
			in[slot] = presence{p.body * prefixShare, p.named * prefixShare, p.line, p.fields}
		}
	}
}
