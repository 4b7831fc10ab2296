package render

import (
	"fmt"
	"slices"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// maxRepeatedLen is how many characters of a piece of evidence stand beside each
// statement. Without a bound, a long quote cited often would cost their product.
const maxRepeatedLen = 600

// The marks that evidence can carry.
const (
	unverified    = "unverified"
	sourceChanged = "source changed"
	sourceGone    = "source gone"
	superseded    = "superseded"
	withdrawn     = "withdrawn"
	missing       = "missing"
)

// legend explains the marks that do not explain themselves.
var legend = []field{
	{unverified, "It was not checked against any source file."},
	{sourceChanged, "It was found in its source file, but that has changed since and may no longer say it."},
	{sourceGone, "It was found in its source file, but that is no longer there to check."},
	{superseded, "Its source file was read again, and no longer gives it as evidence."},
}

func markOf(e Evidence) string {
	switch {
	case e.State == engagement.Retracted:
		return withdrawn
	case e.State == engagement.Superseded:
		return superseded
	case e.SourceState == engagement.SourceChanged:
		return sourceChanged
	case !e.Verified:
		return unverified
	case e.SourceState == engagement.SourceMissing:
		return sourceGone
	}
	return ""
}

// legendFor explains the marks that the citations carry.
func legendFor(citations []*citation) []field {
	return slices.DeleteFunc(slices.Clone(legend), func(f field) bool {
		return !slices.ContainsFunc(citations, func(c *citation) bool { return c.mark == f.name })
	})
}

// citation is a piece of evidence as a reader may see it.
type citation struct {
	Evidence
	number int
	mark   string // "" if nothing is wrong with it
}

// bibliography numbers a report's evidence.
type bibliography struct {
	all  []*citation
	byID map[string]*citation
}

func newBibliography(evidence []Evidence) *bibliography {
	b := &bibliography{byID: make(map[string]*citation, len(evidence))}
	for _, e := range evidence {
		mark := markOf(e)
		if mark == withdrawn {
			e = Evidence{ID: e.ID, Kind: e.Kind, Body: "This evidence was withdrawn."}
		}
		b.add(e, mark)
	}
	return b
}

// add numbers a piece of evidence, unless its id has a number already.
func (b *bibliography) add(e Evidence, mark string) *citation {
	if b.byID[e.ID] == nil {
		c := &citation{e, len(b.all) + 1, mark}
		b.all, b.byID[e.ID] = append(b.all, c), c
	}
	return b.byID[e.ID]
}

// cite returns each cited piece once. One that the report lacks gets an entry
// that says so, so that no citation vanishes or leads nowhere.
func (b *bibliography) cite(cited []sdk.Citation) []*citation {
	var found []*citation
	seen := map[string]bool{}
	for _, c := range cited {
		if !seen[c.EvidenceID] {
			seen[c.EvidenceID] = true
			found = append(found, b.add(Evidence{ID: c.EvidenceID, Body: "This evidence is missing from the export."}, missing))
		}
	}
	return found
}

// label is how a citation is referred to: "[3]", or "[3] unverified".
// The brackets keep it from being read as a count.
func (c *citation) label() string { return fmt.Sprintf("[%d]%s", c.number, prefixed(" ", c.mark)) }

// origin says what the evidence is and where it comes from.
func (c *citation) origin() []string {
	line := ""
	if c.Line > 0 {
		line = fmt.Sprint("line ", c.Line)
	}
	return slices.DeleteFunc([]string{humane(c.Kind), c.speaker(), c.Source, line, c.Time}, blank)
}

// speaker says who it is from, with what the source file leaves open.
func (c *citation) speaker() string {
	switch {
	case c.ParticipantUnverified:
		return c.Participant + " (not named in the source)"
	case c.Participant == "" && c.spoken():
		return "speaker not named"
	}
	return c.Participant
}

func (c *citation) attribution() string { return join(c.origin()...) }

// spoken reports whether the body is someone's own words.
func (c *citation) spoken() bool { return c.Kind == engagement.Quote && c.mark != withdrawn }
