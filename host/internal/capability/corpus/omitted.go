package corpus

import (
	"fmt"
	"path"
	"slices"
	"strings"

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
	confine.Private:    "Some files are private to another plugin.",
	confine.TooDeep:    "It is nested too deep.",
	confine.TooMany:    fmt.Sprintf("The limit of %d documents was reached. Exclude some folders.", maxFiles),
}

// describe words what a walk passed over, less the links to files that it found, and adds what is outside the view.
func (c *Corpus) describe(omitted []confine.Omission) (all []abi.Skipped) {
	var pruned []abi.Skipped // these seldom matter, so they come last
	for _, o := range omitted {
		s := abi.Skipped{Path: o.Path, Reason: causes[o.Cause]}
		if c.finder != nil && (o.Cause == confine.Ignored || o.Cause == confine.Pruned) {
			glob := confine.Literal(o.Path)
			if !c.view.Allows(o.Path) { // a folder
				glob += "/**/*" + c.extensionNear(o.Path)
			}
			s.Reason += " " + c.finder.remedy(glob)
		}
		if o.Cause == confine.Link {
			if _, err := c.listed.Stat(o.Path); err == nil {
				continue
			}
		}
		if o.Cause == confine.Pruned {
			pruned = append(pruned, s)
		} else {
			all = append(all, s)
		}
	}
	if c.finder != nil {
		all = append(all, c.finder.outside...)
	}
	return append(all, pruned...)
}

// extensionNear guesses the format of a folder's pages from a document beside it.
func (c *Corpus) extensionNear(folder string) string {
	i, _ := slices.BinarySearchFunc(c.entries, path.Dir(folder)+"/", func(e confine.Entry, name string) int { return strings.Compare(e.Path, name) })
	if i == len(c.entries) || !isUnder(c.entries[i].Path, path.Dir(folder)) {
		return ".md"
	}
	return path.Ext(c.entries[i].Path)
}

// told returns the omissions as the caller may know them. Names of what is not served stay off the network.
func (v *visit) told(omitted []abi.Skipped) []abi.Skipped {
	if !v.remote {
		return omitted
	}
	isNamed := func(s abi.Skipped) bool { return s.Reason != causes[confine.Private] }
	if !slices.ContainsFunc(omitted, isNamed) {
		return omitted
	}
	reason := "Some files that may be documents are not served here. The operator's `proviso doctor` names them."
	if v.finder != nil {
		reason += " They can be served with " + v.finder.addFlag + " GLOB."
	}
	return append(slices.DeleteFunc(slices.Clone(omitted), isNamed), abi.Skipped{Path: ".", Reason: reason})
}

// firstOf returns at most limit of the places, and how many there are.
func firstOf(places []abi.Skipped, limit int) ([]abi.Skipped, int) {
	return places[:min(len(places), limit)], len(places)
}
