package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

// matcher finds the job that a question names. Ranking is generous, so that
// the right job is listed; deciding is strict, because a wrong status is a false claim.
type matcher struct {
	*vocabulary
	jobs     []indexedJob
	holders  map[string][]int // the jobs that have a meaning in their title, once for each time
	mentions map[string][]int // and those that have it in their summary or section
	exactly  map[string][]int // the jobs, by the stems of their title
	byID     map[string][]int // in lower case
}

type indexedJob struct {
	*job
	title    title
	weights  []float64 // of title.all
	strength int
	index    int // in matcher.jobs
}

// outcome is an answer: ranked[0]'s status, unless there is a reason.
type outcome struct {
	terms  []string
	ranked []*job
	reason string
	gap    gap  // for a near miss, why ranked[0] is not the job
	rival  *job // for an ambiguous question
}

func newMatcher(call *sdk.Call, jobs []job) (*matcher, error) {
	v, err := loadVocabulary(call)
	if err != nil {
		return nil, err
	}
	const maxContextLen = 600
	var texts []string
	for _, j := range jobs {
		texts = append(texts, j.Title, withoutAsides(j.Title), j.Section+" "+j.Summary[:min(len(j.Summary), maxContextLen)])
	}
	words, err := analyse(call, texts)
	if err != nil {
		return nil, err
	}
	m := &matcher{
		vocabulary: v, holders: map[string][]int{}, mentions: map[string][]int{}, exactly: map[string][]int{}, byID: map[string][]int{},
	}
	for i := range jobs {
		j := indexedJob{job: &jobs[i], title: v.title(words[3*i], words[3*i+1]), strength: jobs[i].strength(), index: i}
		for _, t := range v.tokens(words[3*i+2]) {
			m.mentions[t.meaning] = append(m.mentions[t.meaning], i)
		}
		for _, t := range j.title.all {
			m.holders[t.meaning] = append(m.holders[t.meaning], i)
		}
		exact, id := keyOf(words[3*i]), strings.ToLower(j.ID)
		m.jobs, m.exactly[exact], m.byID[id] = append(m.jobs, j), append(m.exactly[exact], i), append(m.byID[id], i)
	}
	delete(m.exactly, "")
	for i := range m.jobs {
		m.jobs[i].weights = m.weights(m.jobs[i].title.all)
	}
	return m, nil
}

func (x *jobsIndex) ask(call *sdk.Call, query string) (found outcome, err error) {
	if x.matcher == nil {
		if x.matcher, err = newMatcher(call, x.Jobs); err != nil {
			return found, err
		}
	}
	words, err := analyse(call, []string{query})
	if err != nil {
		return found, err
	}
	return x.matcher.match(query, words[0]), nil
}

// candidate is a job, seen from one question.
type candidate struct {
	*indexedJob
	score    float64
	coverage float64 // the share of the title's weight that the question has
	missed   bool    // the question does not name this job
}

func (m *matcher) match(query string, words []sdk.Word) outcome {
	var found outcome
	asked := slices.DeleteFunc(m.tokens(words), func(t token) bool { return !t.names() && t.role != padding })
	for i, t := range asked {
		asked[i].related, asked[i].mentions = m.related[t.meaning], m.mentions[t.meaning]
		if t.names() && !slices.Contains(found.terms, t.form) {
			found.terms = append(found.terms, t.form)
		}
	}
	weights, named := m.weights(asked), m.named(query, words)
	jobs := m.withAnyOf(asked, named)
	rated, candidates := make([]candidate, len(jobs)), make([]*candidate, 0, len(jobs))
	for n, i := range jobs {
		c := &rated[n]
		c.rate(&m.jobs[i], asked, weights)
		switch {
		case slices.Contains(named, i):
			c.coverage = certain
		case c.score == 0:
			continue
		default:
			c.missed = c.coverage < minCoverage || gapBetween(c, asked).found()
		}
		candidates = append(candidates, c)
	}
	slices.SortFunc(candidates, bestFirst)
	found.ranked = make([]*job, len(candidates))
	for i, c := range candidates {
		found.ranked[i] = c.job
	}
	found.decide(candidates, asked)
	return found
}

// named returns the jobs that a question gives by their exact title or their id.
func (m *matcher) named(query string, words []sdk.Word) []int {
	named := slices.Clone(m.exactly[keyOf(words)])
	for id := range strings.FieldsFuncSeq(strings.ToLower(query), func(r rune) bool { return strings.ContainsRune(" \t\n,;?!\"'()", r) }) {
		named = append(named, m.byID[id]...)
	}
	return named
}

// withAnyOf returns, in order, the named jobs and those whose title has an asked or a related word. No other can score.
func (m *matcher) withAnyOf(asked []token, named []int) []int {
	marked, marks := make([]bool, len(m.jobs)), 0
	mark := func(jobs []int) {
		for _, i := range jobs {
			marked[i] = true
		}
		marks += len(jobs)
	}
	mark(named)
	for _, t := range asked {
		mark(m.holders[t.meaning])
		for _, other := range t.related {
			mark(m.holders[other])
		}
	}
	jobs := make([]int, 0, min(marks, len(marked)))
	for i, is := range marked {
		if is {
			jobs = append(jobs, i)
		}
	}
	return jobs
}

// bestFirst puts the jobs that the question names first, the most fully named at the top.
func bestFirst(a, b *candidate) int {
	switch {
	case a.standing() != b.standing():
		return cmp.Compare(b.standing(), a.standing())
	case a.score != b.score:
		return cmp.Compare(b.score, a.score)
	}
	return strings.Compare(a.ID, b.ID)
}

func (c *candidate) standing() float64 {
	if c.missed {
		return 0
	}
	return c.coverage
}

func (m *matcher) weights(tokens []token) []float64 {
	weights := make([]float64, len(tokens))
	for i, t := range tokens {
		if weights[i] = rarity(len(m.holders[t.meaning]), len(m.jobs)); t.role != content {
			weights[i] /= 3
		}
	}
	return weights
}

func has(tokens []token, meaning string) bool {
	for i := range tokens { // which copies no token
		if tokens[i].meaning == meaning {
			return true
		}
	}
	return false
}

func (t *token) relates(to *title) bool {
	return slices.ContainsFunc(t.related, func(other string) bool { return has(to.all, other) })
}

func (t *token) isMentionedBy(j *indexedJob) bool {
	_, found := slices.BinarySearch(t.mentions, j.index)
	return found
}

// rate scores a job for ranking. A job with nothing but context in common scores 0.
func (c *candidate) rate(j *indexedJob, asked []token, weights []float64) {
	const relatedShare, contextShare = 0.6, 0.3
	c.indexedJob = j
	var inTitle, inContext, titleWeight float64
	for i := range asked {
		switch t := &asked[i]; {
		case has(j.title.all, t.meaning):
			inTitle += weights[i]
		case !t.names():
		case t.relates(&j.title):
			inTitle += relatedShare * weights[i]
		case t.isMentionedBy(j):
			inContext += contextShare * weights[i]
		}
	}
	for i, weight := range j.weights {
		if titleWeight += weight; has(asked, j.title.all[i].meaning) {
			c.coverage += weight
		}
	}
	if inTitle > 0 {
		c.coverage /= titleWeight
		c.score = (inTitle + inContext) * (1 + c.coverage/2)
	}
}
