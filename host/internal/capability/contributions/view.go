package contributions

import (
	"maps"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// view is an artifact as #Rule describes it. A type cannot follow an id, so
// each node is given the counts of its edges, and each edge its nodes.
type view struct {
	artifact *jsontree.Value
	items    map[string][]item // by a rule's of
}

// item is a node, or an edge with the id of the node that it leaves.
type item struct {
	*jsontree.Value
	nodeID string
}

// viewOf adds to the artifact that it is given.
func viewOf(artifact *jsontree.Value, edgeTypes map[string]string) view {
	v := view{artifact, map[string][]item{}}
	type end struct{ side, nodeID, edgeType string }
	counts := map[end]int{}
	for _, edge := range artifact.Select("edges[]") {
		counts[end{"outgoing", edge.GetString("from"), edge.GetString("type")}]++
		counts[end{"incoming", edge.GetString("to"), edge.GetString("type")}]++
		v.items["edges"] = append(v.items["edges"], item{edge, edge.GetString("from")})
	}
	nodes, types := map[string]*jsontree.Value{}, slices.Sorted(maps.Keys(edgeTypes))
	for _, node := range artifact.Select("nodes[]") {
		id := node.GetString("id")
		for _, side := range []string{"incoming", "outgoing"} {
			byType := jsontree.NewObject()
			for _, edgeType := range types {
				byType.Set(edgeType, jsontree.NewInt(counts[end{side, id, edgeType}]))
			}
			node.Set(side, byType)
		}
		nodes[id], v.items["nodes"] = node, append(v.items["nodes"], item{node, id})
	}
	for _, edge := range v.items["edges"] {
		for _, side := range []string{"from", "to"} {
			if node := nodes[edge.GetString(side)]; node != nil {
				edge.Set(side, node)
			}
		}
	}
	return v
}
