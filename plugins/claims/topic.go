package main

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

// topics is the words of the ledger's entries. What an entry says counts for
// more than the words around it: its limitation and its evidence.
type topics struct {
	says, around map[string][]int // the entries, by stem
	lowered      []string         // by entry
	triples      []*triples       // of each of those
}

func topicsOf(call *sdk.Call, entries []*entry) (*topics, error) {
	var texts []string
	for _, e := range entries {
		cited := strings.Join(slices.Concat(e.evidence.Jobs, e.evidence.Tests, e.evidence.Docs), " ")
		if e.claim != nil {
			texts = append(texts, e.claim.Text, e.claim.Limitation+" "+cited)
		} else {
			texts = append(texts, e.limitation.Headline+" "+e.limitation.Text, cited)
		}
	}
	words, err := call.Corpus.Words(texts...)
	if err != nil {
		return nil, err
	}
	t := &topics{says: map[string][]int{}, around: map[string][]int{}}
	for i := range entries {
		for _, w := range words[2*i] {
			t.says[w.Stem] = append(t.says[w.Stem], i)
		}
		for _, w := range words[2*i+1] {
			t.around[w.Stem] = append(t.around[w.Stem], i)
		}
		lowered := strings.ToLower(texts[2*i] + " " + texts[2*i+1])
		t.lowered, t.triples = append(t.lowered, lowered), append(t.triples, triplesOf(lowered))
	}
	return t, nil
}

// holding returns how strongly each entry holds a word, and how many do at all.
func (t *topics) holding(w sdk.Word) (held []float64, holders int) {
	const minPartLen = 3
	held = make([]float64, len(t.lowered))
	for _, i := range t.around[w.Stem] {
		held[i] = 1
	}
	for _, i := range t.says[w.Stem] {
		held[i] = 2
	}
	for i := range held {
		if held[i] == 0 && len(w.Form) >= minPartLen && t.triples[i].mayHold(w.Form) && strings.Contains(t.lowered[i], w.Form) {
			held[i] = 0.5
		}
		if held[i] > 0 {
			holders++
		}
	}
	return held, holders
}

// byTopic ranks the entries that hold any word of the topic.
func (l *ledger) byTopic(call *sdk.Call, topic string) (found []*entry, terms []string, err error) {
	entries := l.entries
	if l.topics == nil {
		if l.topics, err = topicsOf(call, entries); err != nil {
			return nil, nil, err
		}
	}
	words, err := call.Corpus.Words(topic)
	if err != nil {
		return nil, nil, err
	}
	scores, terms := make([]float64, len(entries)), []string{}
	for _, w := range telling(words[0]) {
		terms = append(terms, w.Form)
		held, holders := l.topics.holding(w)
		weight := rarity(holders, len(entries))
		for i := range entries {
			scores[i] += held[i] * weight
		}
	}
	var order []int
	for i, score := range scores {
		if score > 0 {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		if scores[a] != scores[b] {
			return cmp.Compare(scores[b], scores[a])
		}
		return strings.Compare(entries[a].id, entries[b].id)
	})
	for _, i := range order {
		found = append(found, entries[i])
	}
	return found, terms, nil
}

// telling returns the distinct words that are not function words, unless there are no others.
func telling(words []sdk.Word) []sdk.Word {
	anyContent := slices.ContainsFunc(words, func(w sdk.Word) bool { return !w.Stop })
	var kept []sdk.Word
	for _, w := range words {
		if w.Stop != anyContent && !slices.ContainsFunc(kept, func(k sdk.Word) bool { return k.Stem == w.Stem }) {
			kept = append(kept, w)
		}
	}
	return kept
}

func rarity(holders, all int) float64 { return math.Log(1 + float64(all)/float64(1+holders)) }
