package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
)

// Bounds on one answer.
const (
	maxDepth  = 5
	maxEdges  = 1000 // in each direction, and records at each distance
	maxVisits = 10_000
)

func getRelated(v visit, in GetRelatedInput) (GetRelatedOutput, error) {
	e, missed := v.find(in.ID)
	if e == nil {
		return GetRelatedOutput{Reply: missed.Reply, One: missed.One, Caveats: missed.Caveats}, nil
	}
	out, left := GetRelatedOutput{Reply: answered, Outgoing: map[string][]string{}, Caveats: v.unread()}, room(v.Budget)
	for _, edge := range e.out[:min(len(e.out), maxEdges)] {
		out.Outgoing[edge.kind] = append(out.Outgoing[edge.kind], edge.text)
	}
	edges := slices.Clone(e.in)
	slices.SortStableFunc(edges, func(a, b *edge) int {
		return cmp.Or(slices.Index(record.Kinds, a.kind)-slices.Index(record.Kinds, b.kind), byID(a.from, b.from))
	})
	var sources, distant []*entry
	for _, edge := range edges[:min(len(edges), maxEdges)] {
		sources = append(sources, edge.from)
	}
	sources = left.take(sources, len(`"section":"supersedes","evidence":{"direction":"incoming","relationship":"supersedes","target":""}`))
	omitted, bounded := max(0, len(e.out)-maxEdges)+len(edges)-len(sources), false
	if in.Depth > 1 {
		var rings [][]*entry
		out.Depth, out.Neighborhood = min(in.Depth, maxDepth), []Neighbour{}
		rings, bounded = v.rings(e, out.Depth)
		for i, ring := range rings[1:] {
			if left >= 0 {
				slices.SortFunc(ring, byTypeAndID)
			}
			kept := left.take(ring, len(`"hops":2`))
			distant, omitted = append(distant, kept...), omitted+len(ring)-len(kept)
			out.Neighborhood = append(out.Neighborhood, slices.Repeat([]Neighbour{{Hops: i + 2}}, len(kept))...)
		}
	}
	dates, err := v.datesOf(slices.Concat([]*entry{e}, sources, distant)...)
	out.One, out.Incoming = dates.one(e), make([]Incoming, len(sources))
	for i, edge := range edges[:len(sources)] {
		item := &out.Incoming[i]
		item.Card, item.Section = dates.card(edge.from), edge.kind
		item.Evidence.Direction, item.Evidence.Relationship, item.Evidence.Target = "incoming", edge.kind, edge.text
	}
	for i, e := range distant {
		out.Neighborhood[i].Card = dates.card(e)
	}
	if omitted > 0 || bounded {
		out.Truncated, out.Omitted, out.Hint = true, &omitted, "Lower the depth, or ask about a neighbour."
	}
	return out, err
}

func byTypeAndID(a, b *entry) int {
	if a.Type != b.Type {
		return strings.Compare(a.Type, b.Type)
	}
	return byID(a, b)
}

func byID(a, b *entry) int {
	if a.ID() != b.ID() {
		return strings.Compare(a.ID(), b.ID())
	}
	return strings.Compare(a.path, b.path)
}

// rings returns the records at each distance from 1 to depth, along edges in both
// directions, and whether a bound left some out. Edges are in a fixed order, so the result is too.
func (l *library) rings(e *entry, depth int) (rings [][]*entry, bounded bool) {
	seen, frontier, visits := make([]bool, len(l.entries)), []*entry{e}, 0
	seen[e.place] = true
	for range depth {
		var next []*entry
		for _, at := range frontier {
			if bounded && visits > maxVisits {
				break
			}
			for _, other := range at.neighbours() {
				switch visits++; {
				case other == nil || seen[other.place]:
				case len(next) == maxEdges || visits > maxVisits:
					bounded = true
				default:
					seen[other.place], next = true, append(next, other)
				}
			}
		}
		rings, frontier = append(rings, next), next
	}
	return rings, bounded
}

// neighbours returns the far end of each edge out and in, which is nil for one that is not resolved.
func (e *entry) neighbours() []*entry {
	if e.ends == nil {
		for _, edge := range e.out {
			e.ends = append(e.ends, edge.to)
		}
		for _, edge := range e.in {
			e.ends = append(e.ends, edge.from)
		}
	}
	return e.ends
}
