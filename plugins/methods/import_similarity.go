package main

import (
	"slices"
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
)

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// pairsOf returns the sorted pairs of neighbouring letters at the start of a text. Unlike words, they suit any script.
func pairsOf(text string) (pairs []int64) {
	const maxBytes = 600
	last := ' '
	for _, r := range lettersOf(text[:min(len(text), maxBytes)]) + " " {
		pairs, last = append(pairs, int64(last)<<32|int64(r)), r
	}
	slices.Sort(pairs)
	return pairs
}

// A pairCache holds the pairs of the turns that have been compared.
type pairCache map[*engagement.Evidence][]int64

func (c pairCache) of(e *engagement.Evidence) []int64 {
	const maxTurns = 500 // the comparison moves through the file, so older ones are not needed again
	if c[e] == nil {
		if len(c) == maxTurns {
			clear(c)
		}
		c[e] = pairsOf(e.Body)
	}
	return c[e]
}

// similarity is the share of their pairs that two texts have in common, from 0 to 1.
func similarity(a, b []int64) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared, i, j = shared+1, i+1, j+1
		}
	}
	return 2 * float64(shared) / float64(len(a)+len(b))
}
