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
	jobs    []indexedJob
	holders map[string][]int // the jobs that have a meaning in their title, once for each time
	exactly map[string][]int // the jobs, by the stems of their title
	byID    map[string][]int // in lower case
}

type indexedJob struct {
	*job
	title    title
	weights  []float64 // of title.all
	strength int
	context  map[string]bool // meanings in its summary and section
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
	m := &matcher{vocabulary: v, holders: map[string][]int{}, exactly: map[string][]int{}, byID: map[string][]int{}}
	for i := range jobs {
		j := indexedJob{job: &jobs[i], title: v.title(words[3*i], words[3*i+1]), strength: jobs[i].strength(), context: map[string]bool{}}
		for _, t := range v.tokens(words[3*i+2]) {
			j.context[t.meaning] = true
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
	gap      gap     // zero if the question names this job
}

func (m *matcher) match(query string, words []sdk.Word) outcome {
	var found outcome
	asked := slices.DeleteFunc(m.tokens(words), func(t token) bool { return !t.names() && t.role != padding })
	for _, t := range asked {
		if t.names() && !slices.Contains(found.terms, t.form) {
			found.terms = append(found.terms, t.form)
		}
	}
	var candidates []*candidate
	weights, named := m.weights(asked), m.named(query, words)
	for _, i := range m.withAnyOf(asked, named) {
		c := m.rate(&m.jobs[i], asked, weights)
		switch {
		case slices.Contains(named, i):
			c.coverage = certain
		case c.score == 0:
			continue
		default:
			c.gap = m.gapBetween(c, asked)
		}
		candidates = append(candidates, c)
	}
	slices.SortFunc(candidates, bestFirst)
	for _, c := range candidates {
		found.ranked = append(found.ranked, c.job)
	}
	found.decide(candidates)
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
	jobs := slices.Clone(named)
	for _, t := range asked {
		jobs = append(jobs, m.holders[t.meaning]...)
		for _, other := range m.related[t.meaning] {
			jobs = append(jobs, m.holders[other]...)
		}
	}
	slices.Sort(jobs)
	return slices.Compact(jobs)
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
	if c.gap.found() {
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
	return slices.ContainsFunc(tokens, func(t token) bool { return t.meaning == meaning })
}

func (v *vocabulary) relates(t token, to title) bool {
	return slices.ContainsFunc(v.related[t.meaning], func(other string) bool { return has(to.all, other) })
}

// rate scores a job for ranking. A job with nothing but context in common scores 0.
func (m *matcher) rate(j *indexedJob, asked []token, weights []float64) *candidate {
	const relatedShare, contextShare = 0.6, 0.3
	c := &candidate{indexedJob: j}
	var inTitle, inContext, titleWeight float64
	for i, t := range asked {
		switch {
		case has(j.title.all, t.meaning):
			inTitle += weights[i]
		case !t.names():
		case m.relates(t, j.title):
			inTitle += relatedShare * weights[i]
		case j.context[t.meaning]:
			inContext += contextShare * weights[i]
		}
	}
	for i, t := range j.title.all {
		if titleWeight += j.weights[i]; has(asked, t.meaning) {
			c.coverage += j.weights[i]
		}
	}
	if inTitle > 0 {
		c.coverage /= titleWeight
		c.score = (inTitle + inContext) * (1 + c.coverage/2)
	}
	return c
}
