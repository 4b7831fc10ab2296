package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// checkStructure refuses a repeated node or edge, and an edge that leads nowhere. It drops
// a repeated citation, which would count twice.
func checkStructure(a sdk.Artifact) error {
	nodes, edges := map[string]bool{}, map[[3]string]bool{}
	for i, node := range a.Nodes {
		if nodes[node.ID] {
			return sdk.Invalid(fmt.Sprintf("nodes[%d].id", i), "nodes[%d].id is %q, as an earlier node's is. Each needs its own.", i, node.ID)
		}
		nodes[node.ID], a.Nodes[i].Evidence = true, citedOnce(node)
	}
	for i, edge := range a.Edges {
		at, key := fmt.Sprintf("edges[%d]", i), [3]string{edge.From, edge.Type, edge.To}
		for _, end := range [][2]string{{at + ".from", edge.From}, {at + ".to", edge.To}} {
			if !nodes[end[1]] {
				return sdk.Invalid(end[0], "%s is %q, which is the id of no node. The nodes are: %s", end[0], end[1],
					engagement.Clip(strings.Join(slices.Sorted(maps.Keys(nodes)), ", "), 1000))
			}
		}
		if edges[key] {
			return sdk.Invalid(at, "%s is (%s), as an earlier edge is. Merge them.", at, engagement.EdgeName(edge))
		}
		edges[key], a.Edges[i].Evidence = true, citedOnce(engagement.AsNode(edge))
	}
	return nil
}

func citedOnce(node sdk.Node) []sdk.Citation {
	citations := []sdk.Citation{}
	for _, id := range engagement.Cited(node) {
		citations = append(citations, sdk.Citation{EvidenceID: id})
	}
	return citations
}

// unknownEdges returns a failure for each edge of a type that the method does not have.
func unknownEdges(method sdk.Method, edges []sdk.Edge) (failures []sdk.Failure) {
	message := "The method has no edges."
	if len(method.Edges) > 0 {
		message = "The method's edges are " + strings.Join(slices.Sorted(maps.Keys(method.Edges)), ", ") + "."
	}
	for i, edge := range edges {
		if method.Edges[edge.Type] == "" {
			failures = append(failures, sdk.Failure{Rule: "edges", Message: message, NodeID: edge.From,
				Violation: sdk.Violation{Field: fmt.Sprintf("edges[%d].type", i), Problem: fmt.Sprintf("is %q.", edge.Type)}})
		}
	}
	return failures
}
