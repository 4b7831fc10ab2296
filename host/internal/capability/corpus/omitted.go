package corpus

import (
	"fmt"

	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// How many of the places that were not read a search names, and a listing.
const (
	maxNamed  = 20
	maxListed = 1000
)

var causes = map[confine.Cause]string{
	confine.Ignored:    "Git ignores it.",
	confine.Pruned:     "It holds dependencies or built files.",
	confine.Link:       "It is a symbolic link, and those are not followed.",
	confine.Unreadable: "It cannot be opened, or its name is not UTF-8.",
	confine.TooDeep:    "It is nested too deep.",
	confine.TooMany:    fmt.Sprintf("The limit of %d documents was reached. Exclude some folders.", mostFiles),
}

func (c *Corpus) omissions() (all []abi.Skipped) {
	for _, o := range c.now.omitted {
		all = append(all, abi.Skipped{Path: o.Path, Reason: causes[o.Cause]})
	}
	return all
}

// firstOf returns at most limit of the places, and how many there are.
func firstOf(places []abi.Skipped, limit int) ([]abi.Skipped, int) {
	return places[:min(len(places), limit)], len(places)
}
