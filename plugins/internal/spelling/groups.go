package spelling

import (
	"slices"

	"github.com/proviso-mcp/proviso/sdk"
)

// Merge adds up the counts of values that are the [Same], under the spelling that comes first, and
// returns the commonest first. Values that a query's limit left out of counts.Groups stay distinct.
func Merge(counts sdk.Counts) sdk.Counts {
	merged, at := make([]sdk.Group, 0, len(counts.Groups)), make(map[string]int, len(counts.Groups))
	for _, group := range counts.Groups {
		key := Key(group.Value)
		if i, seen := at[key]; seen {
			merged[i].Count += group.Count
			counts.Distinct--
			continue
		}
		at[key], merged = len(merged), append(merged, group)
	}
	slices.SortStableFunc(merged, func(a, b sdk.Group) int { return b.Count - a.Count })
	counts.Groups = merged
	return counts
}

// Among returns each spelling of name that the groups hold.
func Among(groups []sdk.Group, name string) (spellings []string) {
	key := Key(name)
	for _, group := range groups {
		if Key(group.Value) == key {
			spellings = append(spellings, group.Value)
		}
	}
	return spellings
}
