package main

import (
	"slices"
	"strconv"
	"strings"
)

const (
	// certain is the coverage of a job that was asked for by its id or its exact title.
	certain = 2.0
	// minCoverage is how much of a title a question must have to name its job.
	minCoverage = 0.3
	// clearLead is how much more of its title a job needs than a rival with another status.
	clearLead = 0.25
)

// gap is why a question does not name a job. Only the best job's is ever put into words.
type gap struct {
	reason string
	words  []string // that it is about, if any
}

func (g gap) found() bool { return g.reason != "" }

func (g gap) String() string {
	if g.words == nil {
		return g.reason
	}
	return g.reason + " " + strconv.Quote(strings.Join(g.words, " "))
}

// gapBetween returns the zero gap if the question names the job.
func gapBetween(c *candidate, asked []token) gap {
	var extra []string
	shared := 0
	for _, t := range asked {
		switch {
		case has(c.title.all, t.meaning):
			shared++
		case !t.names():
		// A summary often lists what is not covered, so only a no may rest on it, or on a related word.
		case c.strength == 0 && (t.isMentionedBy(c.indexedJob) || t.relates(&c.title)):
		default:
			extra = append(extra, t.form)
		}
	}
	inQuestion := func(t token) bool { return has(asked, t.meaning) }
	optional := func(t token) bool { return t.role != content }
	switch actions, objects := c.title.actions, c.title.objects; {
	case len(extra) > 0:
		return gap{"it does not cover", extra}
	case !slices.ContainsFunc(actions, inQuestion) && !slices.ContainsFunc(actions, optional):
		return gap{"it is about the action", []string{actions[0].form}}
	case len(objects) > 0 && !slices.ContainsFunc(objects, inQuestion) && !slices.ContainsFunc(objects, optional):
		return gap{"it acts on", []string{objects[0].form}}
	case reversed(c.title.all, asked):
		return gap{reason: "it goes in the other direction"}
	case c.coverage < minCoverage, shared < 2 && c.coverage < 1-minCoverage:
		return gap{reason: "the question has too little of its title"}
	}
	return gap{}
}

// reversed reports whether the question makes a source or a result of
// something that has another part in the title: "a company into a lead".
func reversed(title, asked []token) bool {
	return slices.ContainsFunc(asked, func(q token) bool {
		i := slices.IndexFunc(title, func(t token) bool { return t.meaning == q.meaning })
		if i < 0 || q.side == content || !q.names() || slices.ContainsFunc(title, func(t token) bool { return t.meaning == q.meaning && t.side == q.side }) {
			return false
		}
		return title[i].side != content || slices.ContainsFunc(title, func(t token) bool { return t.side == q.side })
	})
}

// decide sets the reason, unless the first candidate is clearly the job that was asked about.
func (o *outcome) decide(candidates []*candidate, asked []token) {
	if len(candidates) == 0 {
		o.reason = noMatch
		return
	}
	best := candidates[0]
	if best.missed {
		o.reason, o.gap = nearMiss, gapBetween(best, asked)
		return
	}
	for _, other := range candidates[1:] {
		if !other.missed && other.Status != best.Status && best.coverage-other.coverage < clearLead {
			o.reason, o.rival = ambiguous, other.job
			return
		}
	}
}
