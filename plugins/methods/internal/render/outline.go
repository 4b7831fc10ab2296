package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The layouts that have a drawing of their own. Any other is drawn as cards.
const (
	journey   = "journey"
	blueprint = "blueprint"
	timeline  = "timeline"
	graph     = "graph"
)

// chapter is an artifact made ready for any format.
type chapter struct {
	Artifact
	number   int
	groups   []group // one, without a name, unless the layout is grouped cards
	findings []*finding
	links    []*link
	byNodeID map[string]*finding
}

// group is the findings that share a field's value.
type group struct {
	name     string
	findings []*finding
}

// finding is a node with its number and its evidence.
type finding struct {
	Node
	number    string // such as "2.3"
	reach     string // such as "3 of 8 participants", or ""
	citations []*citation
	leaving   []*link
}

// link is an edge. Wherever findings are listed, it reads as one more.
type link struct {
	finding
	from, to *finding
	kind     string
}

// verb is how a type of edge reads between two findings.
func verb(kind string) string { return strings.ReplaceAll(kind, "-", " ") }

type field struct{ name, value string }

// outline prepares every artifact of a report.
func outline(r Report) ([]chapter, *bibliography) {
	sources := newBibliography(r.Evidence)
	chapters := make([]chapter, len(r.Artifacts))
	for i, a := range r.Artifacts {
		chapters[i] = newChapter(a, i+1, r.Project, sources)
	}
	return chapters, sources
}

func newChapter(a Artifact, number int, p Project, sources *bibliography) chapter {
	c := chapter{Artifact: a, number: number, byNodeID: map[string]*finding{}}
	findings := make([]*finding, len(a.Nodes))
	for i, node := range a.Nodes {
		findings[i] = &finding{Node: node, reach: reach(node.Support.Headcount, p.Participants), citations: sources.cite(node.Evidence)}
		c.byNodeID[node.ID] = findings[i]
	}
	c.groups = []group{{findings: findings}}
	if c.groupsCards() {
		c.groups = slices.DeleteFunc(groupBy(findings, a.Layout.GroupBy, a.Layout.Groups), group.empty)
	}
	for _, g := range c.groups {
		for _, f := range g.findings {
			c.findings = append(c.findings, f)
			f.number = fmt.Sprintf("%d.%d", number, len(c.findings))
		}
	}
	for _, e := range a.Edges {
		if from, to := c.byNodeID[e.From], c.byNodeID[e.To]; from != nil && to != nil {
			l := &link{from: from, to: to, kind: e.Type}
			c.links, from.leaving = append(c.links, l), append(from.leaving, l)
			l.Label = fmt.Sprintf("%s (%s) → %s → %s (%s)", from.brief(), from.number, verb(e.Type), to.brief(), to.number)
			l.number, l.Detail, l.Support = fmt.Sprintf("%d.L%d", number, len(c.links)), e.Label, e.Support
			if l.citations = sources.cite(e.Evidence); len(l.citations) > 0 {
				l.reach = reach(e.Support.Headcount, p.Participants)
			}
		}
	}
	return c
}

// brief is enough of a finding's label to know it by.
func (f *finding) brief() string {
	label, _ := excerpt(f.Label, maxValue)
	return label
}

func (c chapter) groupsCards() bool {
	return c.Layout.GroupBy != "" && !slices.Contains([]string{journey, blueprint, timeline, graph}, c.Layout.Kind)
}

// fields returns a finding's fields by name, but for those that the caller shows in another way.
func (c chapter) fields(f *finding, except ...string) []field {
	var fields []field
	for _, name := range slices.Sorted(maps.Keys(f.Fields)) {
		value := f.Fields[name]
		if blank(value) || slices.Contains(except, name) || c.groupsCards() && name == c.Layout.GroupBy {
			continue
		}
		if name == emotionField && c.Layout.Kind == journey && f.emotion() != noEmotion {
			value += " of 5"
		}
		fields = append(fields, field{humane(name), value})
	}
	return fields
}

// groupBy sorts findings by a field: the given values first, even if no finding
// has them, then others as they come. Case and outer spaces do not split a group.
func groupBy(findings []*finding, name string, first []string) []group {
	var groups []group
	positions := map[string]int{}
	position := func(value string) int {
		value = strings.TrimSpace(value)
		key := strings.ToLower(value)
		if _, known := positions[key]; !known {
			positions[key] = len(groups)
			groups = append(groups, group{name: cmp.Or(value, "Not specified")})
		}
		return positions[key]
	}
	for _, value := range first {
		position(value)
	}
	for _, f := range findings {
		i := position(f.Fields[name])
		groups[i].findings = append(groups[i].findings, f)
	}
	return groups
}

func (g group) empty() bool { return len(g.findings) == 0 }
