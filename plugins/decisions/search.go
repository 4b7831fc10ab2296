package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/sdk"
)

// matchExtra is the least that a match has beside its card.
const matchExtra = len(`"evidence":{"field":"id","terms":["x"],"tier":0,"score":1,"components":{"bm25":1,"lexical_rank":1,"graph_rank":1,"inbound":0}}`)

// askingWords frame a question about the records, and are not its topic.
var askingWords = strings.Fields(`decision decisions decide decided repository repo record records recorded adr adrs
	made make regarding concerning project team tell show list find know say says agreed choose chose chosen`)

var tiers = []struct {
	name string
	sdk.Fields
}{{"id", sdk.InKeywords}, {"title", sdk.InTitle}, {"tags", sdk.InKeywords << 1}, {"path", sdk.InPath}, {"heading", sdk.InHeading}, {"body", sdk.InBody}}

const headingTier = 4

// rank leaves out a match that appeared after this call began.
func (v visit) rank(query string, limit int, labels ...string) (sdk.Ranked, error) {
	ranking := sdk.Ranking{Query: query, Labels: labels, Limit: limit}
	if strings.Contains(query, "?") || len(strings.Fields(query)) > 3 {
		ranking.Ignore = askingWords
	}
	if slices.Contains(labels, liveLabel) || slices.Contains(labels, currentLabel) {
		for _, e := range v.weakened {
			if !e.labelled(labels) {
				ranking.Except = append(ranking.Except, sdk.Place{Path: e.path, Line: e.Line})
			}
		}
	}
	found, err := v.Corpus.Rank(ranking)
	found.Documents = slices.DeleteFunc(found.Documents, func(m sdk.Match) bool { return v.matched(m) == nil })
	if err != nil {
		return found, err
	}
	return v.promote(found, ranking)
}

func (v visit) evidenceFor(found sdk.Ranked, i int) Evidence {
	m, e := found.Documents[i], v.matched(found.Documents[i])
	out := Evidence{Score: m.Score, Terms: slices.DeleteFunc(slices.Clone(found.Terms), func(term string) bool { return slices.Contains(m.Lacks, term) })}
	for out.Tier < len(tiers)-1 && m.Fields&tiers[out.Tier].Fields == 0 {
		out.Tier++
	}
	for i > 0 && found.Documents[i-1].Score == m.Score {
		i--
	}
	out.Field = tiers[out.Tier].name
	c := &out.Components
	c.Bm25, c.LexicalRank, c.GraphRank, c.Inbound = m.Score, i+1, e.graphRank, len(e.in)
	return out
}

func (v visit) search(query string, withRecency bool, labels ...string) (out SearchArtifactsOutput, _ sdk.Ranked, _ error) {
	extra := matchExtra
	if withRecency {
		extra += len(`"recency":{"last_committed":null,"age_days":null,"stale":null}`)
	}
	found, err := v.rank(query, v.Budget/(extra+80)+1, labels...)
	if err != nil {
		return out, found, err
	}
	var kept []*entry
	left := room(v.Budget)
	for _, m := range found.Documents {
		if e := v.matched(m); left.holdsCard(e, extra) {
			kept = append(kept, e)
		}
	}
	dates, err := v.datesOf(kept...)
	out.Reply, out.Search, out.Caveats = answered, Search{Query: &query, MatchCount: &found.Total, Matches: []Match{}}, v.unread()
	out.Note = v.explain(found)
	out.omit(found.Total-len(kept), "Add words or filters to see the rest.")
	for _, e := range v.namedIn(query) {
		if !e.labelled(labels) {
			out.Note = strings.TrimSpace(fmt.Sprintf("The filters leave out %s, which get_artifact reads. %s", e.ID(), e.notice()))
		}
	}
	for i, e := range kept {
		recency := dates.recency(e)
		m := Match{Card: e.card(recency), Evidence: v.evidenceFor(found, i), Tags: orNil(e.Tags)}
		if m.Evidence.Tier >= headingTier {
			m.Section, m.Snippet = found.Documents[i].Heading, found.Documents[i].Excerpt
		}
		if withRecency {
			m.Recency = &recency
		}
		out.Matches = append(out.Matches, m)
	}
	return out, found, err
}

// explain says why a result is empty, or may be beside the point.
func (v visit) explain(found sdk.Ranked) string {
	unmatched := strings.Join(found.Unmatched, ", ")
	switch {
	case len(v.entries) == 0:
		return v.withUnsearched(emptyGuidance)
	case len(found.Terms) == 0 && found.Total == 0:
		return "There are no words to look for."
	case found.Total == 0 && found.Unlabelled > 0:
		return fmt.Sprintf("The filters leave out every match (%d). Search without them.", found.Unlabelled)
	case found.Total == 0:
		const format = "None of the %d files that were read holds any of these words: %s. Try others; words are matched, not meanings."
		return v.withUnsearched(fmt.Sprintf(format, len(v.byPath)-v.unopened(), unmatched))
	case unmatched != "":
		return "No file that was read holds " + unmatched + ", so these matches may be about something else."
	}
	return ""
}

func searchArtifacts(v visit, in SearchArtifactsInput) (SearchArtifactsOutput, error) {
	var labels []string
	if in.Type != nil {
		labels = append(labels, "type "+*in.Type)
	}
	if in.LiveOnly {
		labels = append(labels, currentLabel)
	}
	for _, tag := range in.Tags {
		labels = append(labels, tagLabel(tag))
	}
	out, _, err := v.search(in.Query, true, labels...)
	if len(out.Matches) > 0 {
		out.HistoryNote = v.historyGap()
	}
	if out.Type = &in.Type; in.Type != nil && *in.Type != record.Unknown && record.TypeNamed(*in.Type).Name == "" {
		out.Note = "The types are requirement, decision, roadmap, prompt, design and unknown."
	}
	return out, err
}

func findDecisions(v visit, in FindDecisionsInput) (FindDecisionsOutput, error) {
	if strings.TrimSpace(in.Path) != "" {
		return v.decisionsFor(in.Path)
	}
	out, found, err := v.search(in.Topic, false, "type "+record.Decision, liveLabel)
	if found.Total == 0 && found.Unlabelled > 0 {
		out.Note = fmt.Sprintf("No decision in force matches. search_artifacts shows the proposed, retired or other records that do (%d).", found.Unlabelled)
	}
	out.Type = new(new(record.Decision))
	return FindDecisionsOutput{Reply: out.Reply, Search: out.Search, Filter: "live-decisions", Caveats: out.Caveats}, err
}
